// What the commands that read spreadsheets share: their files, the person's answers, and what was found.
import { readFile, stat } from 'node:fs/promises';
import { Option, type Command } from 'commander';
import { RowChoice, SheetKind, type Answer } from '@shared/api/imports/mappings';
import {
  describeErrors,
  describeFinding,
  describeRepairs,
  FILE_TOO_LARGE,
  MAX_FILE_BYTES,
  type Findings,
  type Upload,
} from '@shared/api/imports/imports';
import { Refusal } from '../core/refusal';
import { fileProblem } from './file-errors';

export interface AnswerOptions {
  column?: string[];
  ignoreColumn?: string[];
  set?: string[];
  skipSheet?: string[];
  kind?: SheetKind;
  headingRow?: string;
  hiddenRows?: RowChoice;
  struckRows?: RowChoice;
}

const repeatable = (value: string, earlier: string[] = []): string[] => [...earlier, value];
const valuesOf = ({ options }: { options: readonly { value: string }[] }): string[] =>
  options.map(({ value }) => value);

export function withAnswerOptions(command: Command): Command {
  return command
    .option('--column <見出し=項目>', '列がどの項目かを指定します。同じ項目にした列はつなげます', repeatable)
    .option('--ignore-column <見出し>', 'その列を読み込みません', repeatable)
    .option('--set <項目=値>', '列のない項目を、すべての行で同じ値にします', repeatable)
    .option('--skip-sheet <シート名>', 'そのシートを読み込みません', repeatable)
    .addOption(new Option('--kind <種類>', '表の種類を指定します').choices(valuesOf(SheetKind)))
    .option('--heading-row <行>', '見出しの行を指定します。見出しがなければ 0')
    .addOption(
      new Option('--hidden-rows <扱い>', '非表示の行を読むか、飛ばすか').choices(valuesOf(RowChoice)),
    )
    .addOption(
      new Option('--struck-rows <扱い>', '取り消し線のある行を読むか、飛ばすか').choices(valuesOf(RowChoice)),
    );
}

function pairsOf(texts: readonly string[] = []): Record<string, string> {
  return Object.fromEntries(
    texts.map((text) => {
      const [, name, value] = /^([^=]+)=(.*)$/.exec(text) ?? [];
      if (name === undefined || value === undefined)
        throw new Refusal(422, `${text}: 「見出し=項目」や「項目=値」の形で指定してください`);
      return [name, value];
    }),
  );
}

export function answersOf(options: AnswerOptions): Answer[] {
  const ignored = Object.fromEntries((options.ignoreColumn ?? []).map((name) => [name, null]));
  return [
    {
      kind: options.kind,
      heading_row: options.headingRow === undefined ? undefined : Number(options.headingRow),
      columns: { ...pairsOf(options.column), ...ignored },
      values: pairsOf(options.set),
      hidden_rows: options.hiddenRows,
      struck_rows: options.struckRows,
    },
    ...(options.skipSheet ?? []).map((sheet) => ({ sheet, kind: SheetKind.skip })),
  ];
}

export function listing(headline: string, lines: string[]): Refusal {
  const asks = lines.some((line) => /指定してください|指定するか|必要な列/.test(line));
  const hint =
    '列や行の扱いは、取込画面か、--column、--ignore-column、--skip-sheet、--hidden-rows などで指定できます（--help）。';
  return new Refusal(422, [...lines, headline, ...(asks ? [hint] : [])].join('\n'));
}

export function requireNoErrors(findings: Findings): void {
  if (findings.error_count === 0) return;
  const { headline, lines } = describeErrors(findings);
  throw listing(headline, lines);
}

export function printNotices(findings: Findings): void {
  for (const notice of findings.notices) console.error(`注意: ${describeFinding(notice)}`);
  const repairs = describeRepairs(findings);
  if (repairs) console.error(repairs);
}

export async function readAll(paths: string[]): Promise<Upload[]> {
  const files: Upload[] = [];
  const causes: string[] = [];
  for (const name of paths) {
    try {
      if ((await stat(name)).size > MAX_FILE_BYTES) causes.push(`${name}: ${FILE_TOO_LARGE}`);
      else files.push({ name, bytes: await readFile(name) });
    } catch (error) {
      causes.push(fileProblem(name, error));
    }
  }
  if (causes.length > 0) throw listing('何も取り込んでいません。', causes);
  return files;
}
