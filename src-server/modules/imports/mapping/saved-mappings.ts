// A mapping is saved with the import that used it, and found again by the same headings in any order.
import { createHash } from 'node:crypto';
import * as api from '@shared/api/imports/mappings';
import { indexBy } from '@shared/kit/collections';
import type { Context } from '../../../core/context';
import { find } from '../../../core/records';
import { implement } from '../../../core/use-case';
import type { Row } from '../../../db/schema';
import type { Heading } from './headings';

/** `columns` has the fields, and only those ignored columns that a person chose to ignore. */
export type Mapping = Pick<Row<'import_mappings'>, 'signature' | 'name' | 'kind' | 'columns' | 'values'>;

/** A column's name as a mapping knows it, whatever its width and spaces. */
export const columnKey = (name: string): string => name.normalize('NFKC').replace(/\s/g, '');

export function signatureOf(headings: readonly Heading[]): string {
  const names = headings.filter(({ own }) => own !== '').map(({ name }) => columnKey(name));
  return createHash('sha256').update(names.sort().join('\n')).digest('hex');
}

export async function loadMappings(ctx: Context): Promise<Map<string, Mapping>> {
  return indexBy(await ctx.from('import_mappings').selectAll().execute(), ({ signature }) => signature);
}

export async function saveMappings(ctx: Context, mappings: readonly Mapping[]): Promise<void> {
  for (const { columns, values, ...mapping } of mappings) {
    const row = {
      ...mapping,
      columns: JSON.stringify(columns),
      values: JSON.stringify(values),
      saved_at: ctx.now,
      saved_by: ctx.actor.name,
    };
    await ctx.db
      .insertInto('import_mappings')
      .values({ ...row, company_id: ctx.companyId })
      .onConflict((existing) => existing.columns(['company_id', 'signature']).doUpdateSet(row))
      .execute();
  }
}

function summaryOf({ columns, values }: Mapping): string {
  const renamed = Object.entries(columns).filter(([name, field]) => name !== field);
  return [
    ...renamed.map(([name, field]) => `${name} → ${field ?? '読み込まない'}`),
    ...Object.entries(values).map(([field, value]) => `${field} = ${value}`),
  ].join('、');
}

export const listMappings = implement(api.listMappings, async (ctx) => {
  const rows = await ctx
    .from('import_mappings')
    .selectAll()
    .orderBy('saved_at', 'desc')
    .orderBy('id')
    .execute();
  return {
    data: rows.map((row) => ({ ...row, summary: summaryOf(row), saved_at: row.saved_at.toISOString() })),
  };
});

export const forgetMapping = implement(api.forgetMapping, async (ctx, { id }) => {
  const { name } = await find(ctx, 'import_mappings', id);
  await ctx.db.deleteFrom('import_mappings').where('id', '=', id).execute();
  ctx.audit({ before: { name } });
  return { message: '列の対応を削除しました。' };
});
