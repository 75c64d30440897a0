import * as api from '@shared/api/billing/receipts';
import { groupBy, sum } from '@shared/kit/collections';
import { pdfOf } from '@server/adapters/pdf/pdf-of';
import type { Context } from '@server/core/context';
import { find } from '@server/core/records';
import { conflict } from '@server/core/refusal';
import { implement } from '@server/core/use-case';
import { isAnyOf } from '@server/db/bulk';
import { profileInUse } from '@server/modules/office/company/billing-terms';
import { loadAccountOf, presentTenure, tenureFor, type Account } from './account';
import { namesOn } from '@server/modules/stays/stay/names-on';
import { diaperPayments, type DiaperPayment } from './diaper-shares';
import { drawDiaperStatement } from './documents/draw-diaper-statement';
import { payerName } from './receivable';
import { standingInvoices } from './standing-invoices';

const snapshot = { transaction: 'snapshot' } as const;
const yearOf = ({ paid_on }: DiaperPayment): number => Number(paid_on.slice(0, 4));

export async function loadDiaperPayments(
  ctx: Context,
  account: Account,
  tenure: number,
): Promise<DiaperPayment[]> {
  const invoices = await standingInvoices(ctx, account.book.payerId);
  const lines = await ctx.db
    .selectFrom('invoice_lines')
    .innerJoin('menus', 'menus.id', 'menu_id')
    .select(['invoice_id', 'month', 'tax_rate', 'amount'])
    .where(
      isAnyOf(
        'invoice_id',
        invoices.map(({ id }) => id),
      ),
    )
    .where('is_diaper', '=', true)
    .orderBy('line_no')
    .execute();
  const linesOf = groupBy(lines, ({ invoice_id }) => invoice_id);
  return diaperPayments(
    account,
    invoices.map((invoice) => ({ ...invoice, lines: linesOf.get(invoice.id) ?? [] })),
    tenure,
  );
}

/** Newest first. */
export function yearsOf(payments: readonly DiaperPayment[]): { year: number; amount: number }[] {
  return Array.from(groupBy(payments, yearOf), ([year, rows]) => ({
    year,
    amount: sum(rows, ({ amount }) => amount),
  })).reverse();
}

export const listDiaperYears = implement(
  api.listDiaperYears,
  async (ctx, { id }) => {
    const contract = await find(ctx, 'contracts', id);
    const account = await loadAccountOf(ctx, contract.id);
    const data = [];
    for (let tenure = presentTenure(account); tenure >= 0; tenure--) {
      const name = await payerName(ctx, account, tenure);
      data.push(
        ...yearsOf(await loadDiaperPayments(ctx, account, tenure)).map((year) => ({ ...year, tenure, name })),
      );
    }
    return { data };
  },
  snapshot,
);

export const getDiaperStatement = implement(
  api.getDiaperStatement,
  async (ctx, { id, year, tenure: asked }) => {
    const contract = await find(ctx, 'contracts', id);
    const account = await loadAccountOf(ctx, contract.id);
    const tenure = tenureFor(ctx, account, asked);
    const payments = (await loadDiaperPayments(ctx, account, tenure)).filter(
      (payment) => yearOf(payment) === year,
    );
    if (payments.length === 0) throw conflict(`${year}年にお支払いいただいたおむつ代はありません。`);

    ctx.audit({ subject: { table: 'contracts', id }, personId: contract.user_id });
    const statement = {
      year,
      payments,
      ...(await namesOn(ctx, contract)),
      recipient_name: await payerName(ctx, account, tenure),
      issuer: await profileInUse(ctx),
      issued_on: ctx.today,
    };
    const title = `おむつ代支払証明書_${year}_${contract.contract_no}`;
    return { filename: `${title}.pdf`, body: pdfOf([statement], drawDiaperStatement, title, ctx.now) };
  },
  snapshot,
);
