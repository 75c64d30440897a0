// The frame that 全銀 files share: groups of a header, data and a trailer, then one end record.
import iconv from 'iconv-lite';
import { checkRowCount, Unreadable } from '../files/format';

const BOM = Buffer.from([0xef, 0xbb, 0xbf]);
const [LF, CR, SPACE, CTRL_Z] = [0x0a, 0x0d, 0x20, 0x1a];
const NAMES: Record<string, string> = { 1: 'ヘッダー', 2: 'データ', 8: 'トレーラー', 9: 'エンド' };

export type Field = readonly [offset: number, width: number, name: string];

/** The 種別コード of a 全銀 file, or null for any other file. */
export function zenginTypeOf(bytes: Buffer): string | null {
  const start = bytes.subarray(0, 3).equals(BOM) ? 3 : 0;
  // EBCDIC has its digits from F0.
  const head = bytes.subarray(start, start + 14).map((byte) => (byte >= 0xf0 ? byte - 0xc0 : byte));
  return /^1(\d\d)[01 ][\d ]{10}$/.exec(Buffer.from(head).toString('latin1'))?.[1] ?? null;
}

export class ZenginRecord {
  constructor(
    /** Counted from 1. */
    readonly line: number,
    private readonly bytes: Buffer,
  ) {}

  get kind(): string {
    return this.bytes.toString('latin1', 0, 1);
  }

  fault(cause: string): Unreadable {
    const name = NAMES[this.kind];
    return new Unreadable(name ? `${name}レコード: ${cause}` : cause, this.line);
  }

  text([offset, width]: Field): string {
    return iconv.decode(this.bytes.subarray(offset, offset + width), 'cp932').trim();
  }

  digits(field: Field): string {
    const text = this.text(field);
    if (text.length === field[1] && /^\d+$/.test(text)) return text;
    throw this.fault(`${field[2]}が${field[1]}桁の数字ではありません（${text || '空白'}）`);
  }

  number(field: Field): number {
    return Number(this.digits(field));
  }

  /** For a field that may be all spaces. */
  optionalNumber(field: Field): number | null {
    return this.text(field) === '' ? null : this.number(field);
  }
}

export interface Group {
  header: ZenginRecord;
  data: ZenginRecord[];
  trailer: ZenginRecord;
}

/** Takes any line ends or none, trimmed trailing spaces and a final Ctrl-Z. */
function split(file: Buffer, width: number): Buffer[] {
  const lines: Buffer[] = [];
  let end = file.length;
  while (end > 0 && [LF, CR, SPACE, CTRL_Z].includes(file[end - 1] ?? 0)) end--;
  const bytes = file.subarray(0, end);
  const broken = bytes.includes(LF) || bytes.includes(CR);
  let start = 0;
  for (let at = 0; at <= end; at++) {
    const atBreak = at === end || bytes[at] === LF || bytes[at] === CR;
    if (!atBreak && (broken || at - start < width)) continue;
    if (at > start) checkRowCount(lines.push(bytes.subarray(start, at)));
    start = atBreak ? at + 1 : at;
  }
  return lines;
}

function recordOf(bytes: Buffer, line: number, width: number): ZenginRecord {
  const record = new ZenginRecord(line, bytes);
  const odd = bytes.findIndex((byte) => byte < SPACE || (byte > 0x7e && byte < 0xa1) || byte > 0xdf);
  if (odd !== -1) {
    throw record.fault(
      `${odd + 1}バイト目が半角の英数字・カナではありません。銀行から受け取ったファイルを、保存し直さずに取り込んでください`,
    );
  }
  if (bytes.length > width) throw record.fault(`長さが${width}バイトを超えています（${bytes.length}バイト）`);
  return record;
}

export function readGroups(file: Buffer, type: string, width: number): Group[] {
  if (file[0] === 0xf1) throw new Unreadable('文字コードが EBCDIC です。JIS で受け取り直してください', 1);
  const groups: Group[] = [];
  let open: Omit<Group, 'trailer'> | null = null;
  const lines = split(file, width);

  for (const [index, bytes] of lines.entries()) {
    const record = recordOf(bytes, index + 1, width);
    if (record.kind === '1' && !open) {
      const given = record.text([1, 2, '種別コード']);
      if (given !== type) throw record.fault(`種別コードが ${type} ではありません（${given}）`);
      open = { header: record, data: [] };
    } else if (record.kind === '2' && open) {
      open.data.push(record);
    } else if (record.kind === '8' && open) {
      groups.push({ ...open, trailer: record });
      open = null;
    } else if (record.kind === '9' && !open) {
      if (index === lines.length - 1) return groups;
      throw record.fault('このあとにもレコードが続いています');
    } else if (record.kind in NAMES) {
      throw record.fault(`この前に${open ? 'トレーラー' : 'ヘッダー'}レコードがありません`);
    } else {
      throw record.fault(`データ区分が 1、2、8、9 のどれでもありません（${record.kind}）`);
    }
  }
  throw new Unreadable(
    `${open ? 'トレーラー' : 'エンド'}レコードがなく、ファイルが途中で切れています`,
    lines.length,
  );
}
