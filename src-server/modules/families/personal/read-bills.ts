import * as api from '@shared/api/families/personal-bills';
import { byText, present } from '@shared/kit/collections';
import { EntryKind } from '@shared/enums/billing';
import type { Context } from '@server/core/context';
import { implement } from '@server/core/use-case';
import {
  creditIn,
  debtsIn,
  loadAccount,
  presentTenure,
  standingOf,
  tenureOf,
} from '@server/modules/billing/receipts/account';
import { namesOn } from '@server/modules/stays/stay/names-on';
import { loadDiaperPayments, yearsOf } from '@server/modules/billing/receipts/diaper-statement';
import { ownContracts } from './read-home';
import { standingInvoices } from '@server/modules/billing/receipts/standing-invoices';
import { payersOfContract } from '@server/modules/stays/stay/contract-payers';
import type { PayerId } from '@server/db/known';
import { loadCalendarSource } from '@server/modules/billing/charges/get-calendar';
import { depositOf, hasShare, mainPayerFor, ownNamedPayers } from './who-pays';
import { withPlan } from './with-plan';

export const getOwnBills = implement(
  api.getOwnBills,
  async (ctx) => {
    const data = [];
    for (const { id, recipient_name } of await ownNamedPayers(ctx)) {
      const names = { contract_id: null, user_name: present(recipient_name), customer_name: null };
      data.push({ ...names, facility_pays: false, billed_to: null, ...(await billsOf(ctx, id)) });
    }
    for (const contract of await ownContracts(ctx)) {
      const payers = await payersOfContract(ctx.db, contract);
      const main = mainPayerFor(ctx, payers);
      const paysNone = main !== 'own' && !hasShare(await loadCalendarSource(ctx, contract), [payers.own.id]);
      data.push({
        contract_id: contract.id,
        ...(await namesOn(ctx, contract)),
        facility_pays: paysNone && main === 'facility',
        billed_to: paysNone ? main : null,
        ...(await billsOf(ctx, payers.own.id)),
      });
    }
    return { data };
  },
  { transaction: 'snapshot' },
);

type Bills = Omit<
  api.OwnAccount,
  'contract_id' | 'user_name' | 'customer_name' | 'facility_pays' | 'billed_to'
>;

async function billsOf(ctx: Context, payerId: PayerId): Promise<Bills> {
  const account = await withPlan(ctx, await loadAccount(ctx, payerId));
  const { book } = account;
  const tenure = presentTenure(account);
  const invoices = await standingInvoices(ctx, book.payerId);
  return {
    payer_id: payerId,
    deposit: await depositOf(ctx, payerId),
    debts: debtsIn(account, ctx.today),
    credit: creditIn(account),
    invoices: invoices.reverse().map((invoice) => ({
      ...invoice,
      settlement: invoice.settles_id !== null,
      ...standingOf(account, present(book.entryOfInvoice(invoice.id)), ctx.today),
    })),
    payments: book.entries
      .filter(({ kind }) => kind === EntryKind.payment || kind === EntryKind.refund)
      .filter((entry) => tenureOf(account, entry) === tenure && book.standingAmount(entry) !== 0)
      .map(({ id, entry_on, amount, method = null }) => ({
        paid_on: entry_on,
        amount: -amount,
        method,
        from_deposit: account.deposits.has(id),
      }))
      .sort(byText(({ paid_on }) => paid_on))
      .reverse(),
    diaper_years: yearsOf(await loadDiaperPayments(ctx, account, tenure)),
  };
}
