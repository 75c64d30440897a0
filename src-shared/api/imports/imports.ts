import * as z from 'zod';
import { ADMINS, HEAD_OFFICE } from '../../enums/roles';
import { formatNumber } from '../../japanese/format';
import { effect } from './effects';
import { answers, ImportKind, SheetKind, sheetReading } from './mappings';
import { download, endpoint, record } from '../kit/endpoint';
import * as field from '../kit/fields';
import { oneOf } from '../kit/values';

export const MAX_FILE_BYTES = 200 * 1024 * 1024;
export const MAX_FILE_ROWS = 1_000_000;
export const MAX_FILES = 20;
export const UPLOAD_TOO_LARGE = '一度に送れるファイルは、合計200MBまでです。分けて取り込んでください。';
export const FILE_TOO_LARGE = 'ファイルが上限の200MBを超えています。分けて取り込んでください';

/** An error or a notice. `row` is the number that a spreadsheet shows, and `column` the heading. */
const finding = z.object({
  file: z.string(),
  row: z.int().nullable(),
  column: z.string().nullable(),
  message: z.string(),
});
export type Finding = z.output<typeof finding>;

/** The rows of one file, or of one sheet of a workbook. */
const tally = z.object({
  file: z.string(),
  kind: oneOf(SheetKind),
  added: z.int(),
  changed: z.int(),
  unchanged: z.int(),
});
export type Tally = z.output<typeof tally>;

/** A file from a bank or a collection agent. */
const paymentFileTally = z.object({
  file: z.string(),
  label: z.string(),
  added: z.int(),
  unchanged: z.int(),
  summary: z.string(),
});
export type PaymentFileTally = z.output<typeof paymentFileTally>;

/** What was found in reading some files. */
export const findings = z.object({
  /** How each sheet was read. Empty once the files are imported. */
  sheets: z.array(sheetReading),
  notices: z.array(finding),
  /** Values that were mended as they were read, such as zeros that Excel had dropped. */
  repairs: z.array(z.object({ what: z.string(), count: z.int() })),
  errors: z.array(finding),
  /** More than the length of `errors` when there are too many to list. */
  error_count: z.int(),
});
export type Findings = z.output<typeof findings>;

const report = findings.extend({
  applied: z.boolean(),
  /** It has no months while there are errors. */
  effect,
  files: z.array(tally),
  payment_files: z.array(paymentFileTally),
});
export type ImportReport = z.output<typeof report>;

const upload = z.object({
  name: z.string(),
  bytes: z.custom<Uint8Array>((bytes) => bytes instanceof Uint8Array),
});
export type Upload = z.output<typeof upload>;
export const uploads = z.array(upload).min(1);

/** A dry run answers with its errors. Without one, any error is a 422 and nothing is imported. */
export const importFiles = endpoint({
  name: 'imports.run',
  title: 'ファイルの取込',
  method: 'POST',
  path: '/api/imports',
  who: ADMINS,
  multipart: true,
  input: z.object({
    files: uploads,
    dry_run: field.flag,
    answers,
    /** From `confirmationOf` a dry run. If closed months would now change otherwise, the answer is 409. */
    confirmed: z.string().max(10_000).optional(),
  }),
  output: record(report),
});

/** The same, for clerks, who may bring only files from banks and collection agents. */
export const importPaymentFiles = endpoint({
  ...importFiles,
  name: 'imports.paymentFiles',
  title: '入金ファイルの取込',
  path: '/api/payment-files',
  who: HEAD_OFFICE,
});

export const getImportTemplate = endpoint({
  name: 'imports.template',
  title: '取込ファイルのひな形を取得',
  method: 'GET',
  path: '/api/imports/templates/:kind',
  who: ADMINS,
  input: z.object({ kind: field.choice(ImportKind) }),
  output: download('text/csv'),
});

/** contracts.csv 3行目「開始日」: 2026年2月30日は存在しない日付です */
export function describeFinding({ file, row, column, message }: Finding): string {
  return `${file}${row === null ? '' : ` ${row}行目`}${column === null ? '' : `「${column}」`}: ${message}`;
}

/** The headline of a failed import, and a line for each error. */
export function describeErrors({ errors, error_count }: Findings): { headline: string; lines: string[] } {
  const listed = errors.length < error_count ? `（最初の${formatNumber(errors.length)}件を表示）` : '';
  return {
    headline: `エラーが${formatNumber(error_count)}件あります${listed}。何も取り込んでいません。`,
    lines: errors.map(describeFinding),
  };
}

export function describeRepairs({ repairs }: Findings): string | null {
  if (repairs.length === 0) return null;
  return `読み替えた値: ${repairs.map(({ what, count }) => `${what} ${formatNumber(count)}件`).join('、')}`;
}
