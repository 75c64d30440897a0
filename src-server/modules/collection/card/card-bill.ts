import { sql, type SqlBool } from 'kysely';
import * as api from '@shared/api/collection/card';
import { sum } from '@shared/kit/collections';
import { EntryKind } from '@shared/enums/billing';
import { formatInvoiceNumber, formatMonth, formatYen } from '@shared/japanese/format';
import type { Context } from '@server/core/context';
import { find } from '@server/core/records';
import { implement } from '@server/core/use-case';
import type { PayerId } from '@server/db/known';
import { describeAccount } from '@server/modules/office/access/auth-user';
import { takesCards } from '@server/modules/office/company/served-site';
import { isDebitOut } from '@server/modules/billing/ledger/debit-state';
import { WHOSE } from '@server/core/payer-sql';
import type { Month } from '@shared/japanese/calendar';
import { MIN_CARD_YEN } from '@shared/rules/card-terms';

/** Stripe takes no more lines in one session. The oldest come first, and the rest next time. */
const MOST_ITEMS = 100;

export interface CardItem {
  payer_id: PayerId;
  debt_id: number;
  label: string;
  amount: number;
}

export interface CardBill<Item extends CardItem = CardItem> {
  items: Item[];
  amount: number;
  obstacle: string | null;
}

/** For a query over `open_items`. */
export const payableByCard = sql<SqlBool>`open_items.remaining > 0 and not ${isDebitOut()}`;

export async function loadCardBill(
  ctx: Context,
  asked: number | null,
): Promise<CardBill<CardItem & { user_name: string }>> {
  const invoiceId = asked === null ? null : (await find(ctx, 'invoices', asked)).id;
  const debts = await ctx
    .from('payers')
    .leftJoin('contracts', 'contracts.id', 'payers.contract_id')
    .leftJoin('people', 'people.id', 'contracts.user_id')
    .innerJoin('open_items', 'open_items.payer_id', 'payers.id')
    .innerJoin('ledger_entries as debt', 'debt.id', 'open_items.entry_id')
    .leftJoin('invoices', 'invoices.id', 'debt.invoice_id')
    .select([
      'payers.id as payer_id',
      'debt.id as debt_id',
      WHOSE[1],
      'remaining as amount',
      'number',
      'month',
    ])
    .where('debt.kind', 'in', [EntryKind.opening, EntryKind.invoice])
    .where(payableByCard)
    .$if(invoiceId !== null, (query) => query.where('debt.invoice_id', '=', invoiceId))
    .orderBy('month', (order) => order.asc().nullsFirst())
    .orderBy('debt.id')
    .limit(MOST_ITEMS)
    .execute();

  return billFor(
    ctx,
    debts.map(({ number, month, ...debt }) => ({ ...debt, label: labelOf(month, number) })),
  );
}

/** Stripe is shown it, so it names no person or facility. */
export function labelOf(month: Month | null, number: number | null): string {
  if (month === null) return '繰越残高';
  return `${formatMonth(month)}分${number === null ? '' : `（請求書番号 ${formatInvoiceNumber(number)}）`}`;
}

export async function billFor<Item extends CardItem>(
  ctx: Context,
  all: readonly Item[],
): Promise<CardBill<Item>> {
  const items = all.slice(0, MOST_ITEMS);
  const amount = sum(items, (item) => item.amount);
  return { items, amount, obstacle: obstacleTo(amount, await takesCards(ctx, ctx.companyId)) };
}

function obstacleTo(amount: number, offered: boolean): string | null {
  if (!offered) return 'クレジットカードでのお支払いは、お取り扱いしておりません。';
  if (amount === 0) return 'カードでお支払いいただくご請求はありません。';
  return amount < MIN_CARD_YEN
    ? `${formatYen(MIN_CARD_YEN)}未満のお支払いには、カードをご利用いただけません。`
    : null;
}

export const getCardBill = implement(api.getCardBill, async (ctx, { invoice_id }) => ({
  data: await loadCardBill(ctx, invoice_id),
}));

export const getPaymentAuth = implement(api.getPaymentAuth, ({ db, actor }) =>
  describeAccount(db, actor.accountId),
);
