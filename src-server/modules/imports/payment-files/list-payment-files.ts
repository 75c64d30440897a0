import { sql } from 'kysely';
import { paymentFiles } from '@shared/api/collection/bank-transfers';
import { formatInstant } from '@shared/japanese/format';
import { implementList } from '../../../core/list';
import { isAnyOf } from '../../../db/bulk';

export const listPaymentFiles = implementList(paymentFiles, {
  matches(ctx, { q }) {
    const query = ctx.from('payment_files').select('id');
    return q === null ? query : query.where(sql<boolean>`strpos(name || ' ' || label, ${q}) > 0`);
  },
  sorts: { imported_at: 'imported_at' },
  async rows(ctx, ids) {
    const files = await ctx.from('payment_files').selectAll().where(isAnyOf('id', ids)).execute();
    return files.map((file) => ({ ...file, imported_at: file.imported_at.toISOString() }));
  },
  csv: {
    取込日時: (row) => formatInstant(row.imported_at),
    ファイル: (row) => row.name,
    種類: (row) => row.label,
    内容: (row) => row.summary,
    担当者: (row) => row.imported_by,
  },
});
