// A hidden row may be filtered out for the moment or withdrawn for good, and so may one that is struck through.
import { RowChoice, type Answer, type SheetReading } from '@shared/api/imports/mappings';
import { formatNumber } from '@shared/japanese/format';
import type { RawRow } from '../../../adapters/files/format';
import type { Report } from '../report';

const LINES_NAMED = 10;
const MARKS = {
  hidden_rows: '非表示の行',
  struck_rows: '取り消し線のある行',
} as const;
type Mark = keyof typeof MARKS;

export class MarkedRows {
  private readonly lines: Record<Mark, number[]> = { hidden_rows: [], struck_rows: [] };

  /** `isRead` says whether a column matters. */
  constructor(
    private readonly answer: Answer,
    private readonly isRead: (column: number) => boolean,
    private readonly sheetIsHidden = false,
  ) {}

  /** A row that nobody has answered for is read, so that its other faults are told too. */
  admits({ line, hidden, struck }: RawRow): boolean {
    const marks: Mark[] = [];
    if (hidden || this.sheetIsHidden) marks.push('hidden_rows');
    if (struck?.some(this.isRead)) marks.push('struck_rows');
    for (const mark of marks) this.lines[mark].push(line);
    return !marks.some((mark) => this.answer[mark] === RowChoice.skip);
  }

  /** Reports the marks that wait for an answer. */
  conclude(report: Report, file: string): Pick<SheetReading, Mark | 'asks'> {
    let asks = false;
    for (const mark of Object.keys(MARKS) as Mark[]) {
      const lines = this.lines[mark];
      if (lines.length === 0) continue;
      const more = lines.length > LINES_NAMED ? `ほか、全${formatNumber(lines.length)}行` : '';
      const rows = `${MARKS[mark]}（${lines.slice(0, LINES_NAMED).join('、')}行目${more}）`;
      const at = { file, row: lines[0] ?? null, column: null };
      const choice = this.answer[mark];
      if (choice)
        report.addNotice({
          ...at,
          message: `${rows}を${choice === RowChoice.read ? '読み込みます' : '読み飛ばします'}`,
        });
      else
        report.addError({ ...at, message: `${rows}があります。読み込むか、読み飛ばすかを指定してください` });
      asks ||= !choice;
    }
    const stateOf = (mark: Mark): SheetReading[Mark] => ({
      count: this.lines[mark].length,
      choice: this.answer[mark] ?? null,
    });
    return { asks, hidden_rows: stateOf('hidden_rows'), struck_rows: stateOf('struck_rows') };
  }
}
