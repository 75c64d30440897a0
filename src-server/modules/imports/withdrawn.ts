// A file may be older than a clerk's cancellation. So a row that was withdrawn comes back only when the file says so.
import { accept, refuse } from '@shared/japanese/parsed';
import type { Context } from '../../core/context';
import { isAnyOf } from '../../db/bulk';
import type { Row } from '../../db/schema';
import { optional } from './kinds/kind';
import type { Located, Report } from './report';

type Source = Row<'withdrawn_rows'>['source'];
type Key = readonly (string | number | null | undefined)[];

export const RESTORE = optional<true>('取込指示', (text) =>
  text === '復活' ? accept(true) : refuse('空欄にするか、「復活」と入力してください'),
);

export type IsWithdrawn = (...key: Key) => boolean;

/** Asks about many keys at once. One with a part that is not stored yet cannot have been withdrawn. */
export async function loadWithdrawn(
  ctx: Context,
  source: Source,
  keys: readonly Key[],
): Promise<IsWithdrawn> {
  const asked = keys.filter((key) => key.every(Boolean)).map((key) => key.join(' '));
  if (asked.length === 0) return () => false;
  const rows = await ctx
    .from('withdrawn_rows')
    .select('key')
    .where('source', '=', source)
    .where(isAnyOf('key', asked))
    .execute();
  const found = new Set(rows.map(({ key }) => key));
  return (...key) => found.has(key.join(' '));
}

/** Whether to leave a row out, which is then reported. `what` names what it would bring back. */
export function staysWithdrawn<R extends Located & { restore: true | undefined }>(
  report: Report,
  row: R,
  key: keyof R & string,
  what: string,
): boolean {
  if (row.restore) return false;
  report.notice(
    row,
    key,
    `取消・変更済みの${what}なので、取り込みません。戻すには「取込指示」の列に「復活」と入力してください`,
  );
  return true;
}
