import * as api from '@shared/api/families/personal';
import { monthsOf } from '@shared/rules/effect-months';
import { ProcessStatus, RequestStatus } from '@shared/enums/contracts';
import { addDays, addMonths, monthOf, monthsBetween, overlaps, periodOf } from '@shared/japanese/calendar';
import { present } from '@shared/kit/collections';
import type { Context } from '@server/core/context';
import { implement } from '@server/core/use-case';
import type { Row } from '@server/db/schema';
import { priceChange } from '@server/modules/stays/changes/price-change';
import { withWaiting } from '@server/modules/stays/changes/waiting-wishes';
import { loadCalendarSource } from '@server/modules/billing/charges/get-calendar';
import { creditIn, debtsIn, loadAccount, loadAccountOf } from '@server/modules/billing/receipts/account';
import { stateOfMonth } from '@server/modules/office/company/billing-terms';
import { adjustmentsToCome } from './adjustments';
import { headOf } from './contract-head';
import { depositOf, ownNamedPayers } from './who-pays';
import { ownCalendarOf } from './own-calendar';
import { withPlan } from './with-plan';

/** How long an answer or an end stays news. */
const RECENT_DAYS = 14;
/** A close is seldom further behind than this. Earlier months are on the calendar. */
const MONTHS_BACK = 2;

export function ownContracts(ctx: Context): Promise<Row<'contracts'>[]> {
  return ctx
    .from('contracts')
    .selectAll()
    .orderBy('end_on', (order) => order.desc().nullsFirst())
    .orderBy('id')
    .execute();
}

export const getHome = implement(
  api.getHome,
  async (ctx) => {
    const contracts = [];
    for (const contract of await ownContracts(ctx)) contracts.push(await summaryOf(ctx, contract));
    const payers = [];
    for (const { id, recipient_name } of await ownNamedPayers(ctx)) {
      const account = await withPlan(ctx, await loadAccount(ctx, id));
      const [debts, credit] = [debtsIn(account, ctx.today), creditIn(account)];
      payers.push({ id, name: present(recipient_name), debts, credit, deposit: await depositOf(ctx, id) });
    }
    return { data: { today: ctx.today, contracts, payers } };
  },
  { transaction: 'snapshot' },
);

async function summaryOf(ctx: Context, contract: Row<'contracts'>): Promise<api.ContractSummary> {
  const { today } = ctx;
  const source = await loadCalendarSource(ctx, contract);
  const head = await headOf(ctx, contract, source);
  const cancelled = head.process_status === ProcessStatus.cancelled;
  const recently = addDays(today, -RECENT_DAYS);

  const shown = monthsBetween(addMonths(monthOf(today), -MONTHS_BACK), monthOf(today));
  const open = [];
  for (const month of head.start_on > today ? [monthOf(head.start_on)] : shown)
    if (stateOfMonth(source.terms, month) === 'open')
      open.push(await ownCalendarOf(ctx, contract, source, month));
  const months = open
    .filter(
      ({ month, settled, total }) =>
        !cancelled && !settled && (overlaps(head, periodOf(month)) || total !== 0),
    )
    .map((calendar) => ({
      ...calendar,
      unpriced: calendar.unpriced.length > 0,
      is_part: calendar.billed_to === null && calendar.others.length > 0,
    }))
    .reverse();
  const wished = await withWaiting(ctx, contract.id, source.stay, source);
  const adjustments = [
    ...(await adjustmentsToCome(ctx, contract, source)),
    ...open.flatMap(({ month, settled, to_adjust: amount }) =>
      settled && amount !== 0 ? { month, amount } : [],
    ),
  ];
  const account = await withPlan(ctx, await loadAccountOf(ctx, contract.id));
  const [debts, credit] = [debtsIn(account, today), creditIn(account)];
  const deposit = await depositOf(ctx, account.book.payerId);
  const requests = head.requests.filter(
    ({ status, answered_on }) => status !== RequestStatus.withdrawn && (answered_on ?? today) >= recently,
  );
  const over = cancelled
    ? head.start_on < recently
    : head.process_status === ProcessStatus.accepted && (head.end_on ?? today) < recently;
  return {
    ...head,
    months,
    if_accepted: wished === source.stay ? [] : monthsOf(priceChange(source.stay, wished, source, 'change')),
    adjustments,
    tax_basis: source.terms.tax_basis,
    debts,
    credit,
    deposit,
    requests,
    past:
      over &&
      credit + deposit === 0 &&
      months.length + adjustments.length + debts.length + requests.length === 0,
  };
}
