import { sql, type RawBuilder, type SqlBool } from 'kysely';
import * as api from '@shared/api/collection/debits';
import { DebitRequestStatus, DebitStatus, NewCode } from '@shared/enums/debits';
import { parseMonth } from '@shared/japanese/dates';
import { formatInvoiceNumber } from '@shared/japanese/format';
import { equalTo, implementList } from '@server/core/list';
import { isAnyOf } from '@server/db/bulk';
import { failureReason } from '@server/modules/billing/ledger/debit-state';
import { isReversed } from '@server/modules/billing/ledger/undone';
import { payersFound } from '@server/modules/billing/ledger/payer-queries';
import { WHOSE } from '@server/core/payer-sql';

const shownStatus = sql<DebitStatus>`case when ${isReversed('debit_items.payment_id')}
  then ${sql.lit(DebitStatus.reversed)} else debit_items.status end`;

function hasStatus(status: DebitStatus | null): RawBuilder<SqlBool> {
  if (status === null) return sql`true`;
  const stored = status === DebitStatus.reversed ? DebitStatus.collected : status;
  return sql`debit_items.status = ${stored} and ${shownStatus} = ${status}`;
}

const LINES = 'count(distinct (customer_no, bank_code, branch_code, account_number))';

function ofItems(
  figure: typeof LINES | 'sum(amount)',
  status: DebitStatus | null = null,
): RawBuilder<number> {
  return sql`(
    select coalesce(${sql.raw(figure)}, 0) from debit_items
    where request_id = debit_requests.id and ${hasStatus(status)})`;
}

export const listDebitRequests = implementList(api.debitRequests, {
  matches(ctx, { status, q }) {
    const query = ctx.from('debit_requests').select('id').where(equalTo({ status }));
    if (q === null) return query;
    const month = parseMonth(q);
    return month.ok ? query.where('month', '=', month.value) : query.where(sql<boolean>`false`);
  },
  sorts: { debit_on: 'debit_on' },
  async rows(ctx, ids) {
    const rows = await ctx
      .from('debit_requests')
      .select(['id', 'month', 'debit_on', 'status', 'created_at'])
      .select([
        ofItems(LINES).as('count'),
        ofItems('sum(amount)').as('total'),
        ofItems('sum(amount)', DebitStatus.collected).as('collected'),
        ofItems(LINES, DebitStatus.failed).as('failed_count'),
      ])
      .where(isAnyOf('id', ids))
      .execute();
    return rows.map((row) => ({ ...row, created_at: row.created_at.toISOString() }));
  },
  csv: {
    引落日: (row) => row.debit_on,
    請求月: (row) => row.month,
    状態: (row) => DebitRequestStatus.labelOf(row.status),
    件数: (row) => row.count,
    依頼額: (row) => row.total,
    振替済額: (row) => row.collected,
    振替不能件数: (row) => row.failed_count,
  },
});

export const listDebitItems = implementList(api.debitItems, {
  matches(ctx, { request_id, status, unpaid, q }) {
    let query = ctx.from('debit_items').select('id').where(equalTo({ request_id })).where(hasStatus(status));
    if (unpaid) query = query.where('debt_id', 'in', ctx.from('open_items').select('entry_id'));
    if (q === null) return query;
    return query.where('debtor_id', 'in', payersFound(ctx, q));
  },
  sorts: { request: 'request_id', amount: 'amount' },
  rows: (ctx, ids) =>
    ctx
      .from('debit_items')
      .innerJoin('debit_requests', 'debit_requests.id', 'debit_items.request_id')
      .innerJoin('payers', 'payers.id', 'debit_items.debtor_id')
      .leftJoin('contracts', 'contracts.id', 'payers.contract_id')
      .leftJoin('people', 'people.id', 'contracts.user_id')
      .innerJoin('ledger_entries as debt', 'debt.id', 'debit_items.debt_id')
      .innerJoin('invoices', 'invoices.id', 'debt.invoice_id')
      .select(['debit_items.id', ...WHOSE, 'invoices.id as invoice_id'])
      .select(['number', 'debit_on', 'holder', 'new_code', 'debit_items.amount', shownStatus.as('status')])
      .select([
        failureReason.as('failure'),
        sql<number>`coalesce((select remaining from open_items where entry_id = debt.id), 0)`.as('remaining'),
      ])
      .where(isAnyOf('debit_items.id', ids))
      .execute(),
  csv: {
    引落日: (row) => row.debit_on,
    契約番号: (row) => row.contract_no,
    利用者: (row) => row.user_name,
    請求書番号: (row) => formatInvoiceNumber(row.number),
    口座名義: (row) => row.holder,
    新規コード: (row) => NewCode.labelOf(row.new_code),
    金額: (row) => row.amount,
    結果: (row) => DebitStatus.labelOf(row.status),
    理由: (row) => row.failure,
    未入金: (row) => row.remaining,
  },
});
