import * as api from '@shared/api/personal-bills';
import { byText, present } from '@shared/collections';
import { EntryKind, PaymentType } from '@shared/enums/billing';
import type { Context } from '../../core/context';
import { implement } from '../../core/use-case';
import type { Row } from '../../db/schema';
import { creditIn, debtsIn, loadAccountOf, presentTenure, standingOf, tenureOf } from './account';
import { namesOn } from '../contracts/names-on';
import { loadDiaperPayments, yearsOf } from './diaper-statement';
import { ownContracts } from './read-home';
import { standingInvoices } from './standing-invoices';

export const getOwnBills = implement(
  api.getOwnBills,
  async (ctx) => {
    const data = [];
    for (const contract of await ownContracts(ctx)) data.push(await billsOf(ctx, contract));
    return { data };
  },
  { transaction: 'snapshot' },
);

async function billsOf(ctx: Context, contract: Row<'contracts'>): Promise<api.OwnAccount> {
  const account = await loadAccountOf(ctx, contract.id);
  const { book } = account;
  const tenure = presentTenure(account);
  const invoices = await standingInvoices(ctx, book.payerId);
  return {
    contract_id: contract.id,
    ...(await namesOn(ctx, contract)),
    facility_pays: contract.payment_type === PaymentType.consolidated,
    debts: debtsIn(account, ctx.today),
    credit: creditIn(account),
    invoices: invoices.reverse().map((invoice) => ({
      ...invoice,
      ...standingOf(account, present(book.entryOfInvoice(invoice.id)), ctx.today),
    })),
    payments: book.entries
      .filter(({ kind }) => kind === EntryKind.payment || kind === EntryKind.refund)
      .filter((entry) => tenureOf(account, entry) === tenure && book.standingAmount(entry) !== 0)
      .map(({ entry_on, amount, method = null }) => ({ paid_on: entry_on, amount: -amount, method }))
      .sort(byText(({ paid_on }) => paid_on))
      .reverse(),
    diaper_years: yearsOf(await loadDiaperPayments(ctx, account, tenure)),
  };
}
