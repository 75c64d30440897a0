import { byText, groupBy, unique } from '@shared/kit/collections';
import { ProcessStatus } from '@shared/enums/contracts';
import {
  addMonths,
  earlier,
  firstDayOf,
  lastDayOf,
  later,
  monthOf,
  monthsBetween,
  type Month,
} from '@shared/japanese/calendar';
import type { Context } from '@server/core/context';
import { isAnyOf } from '@server/db/bulk';
import type { ContractId, CustomerId, PayerId } from '@server/db/known';
import type { StoredLine } from '@server/db/tables/ledger';
import { billedLines } from '../charges/billed-queries';
import { computeCharges, NO_FACTS, type Unpriced } from '@server/modules/masters/tariffs/compute-charges';
import { loadFacts } from '@server/modules/masters/tariffs/load-facts';
import { netDifferences } from '@server/modules/masters/tariffs/net-differences';
import { loadTariffs } from '@server/modules/masters/tariffs/tariff';
import type { BillingTerms } from '@server/modules/office/company/billing-terms';
import { currentPayerId } from '../payers/current-payer';
import { notedContracts } from './due-queries';

/** A month about to be closed. */
export interface Closing {
  month: Month;
  terms: BillingTerms;
  /** For each contract with a late entry, the first closed month to compute again. */
  reopened: ReadonlyMap<number, Month>;
}

export interface ContractBill {
  contract: {
    id: ContractId;
    contract_no: string;
    user_name: string;
    customer_id: CustomerId;
    payer_id: PayerId;
    accepted: boolean;
  };
  /** The month's charges, then adjustments. An adjustment goes to whoever paid for its month. */
  lines: { payer_id: PayerId; line: StoredLine }[];
  unpriced: Unpriced[];
}

export async function beginClosing(ctx: Context, terms: BillingTerms, month: Month): Promise<Closing> {
  const { rows } = await notedContracts(ctx.companyId, month).execute(ctx.db);
  const first = terms.closed?.first ?? month;
  return {
    month,
    terms,
    reopened: new Map(rows.map(({ id, from_on }) => [id, later(first, monthOf(from_on))])),
  };
}

/** What a close would bill for some contracts, ordered by facility. It writes nothing. */
export async function billContracts(
  ctx: Context,
  { month, reopened }: Closing,
  ids: readonly ContractId[],
): Promise<ContractBill[]> {
  const contracts = await ctx
    .from('contracts')
    .innerJoin('people', 'people.id', 'contracts.user_id')
    .select([
      'contracts.id',
      'contract_no',
      'people.name as user_name',
      'customer_id',
      currentPayerId.as('payer_id'),
    ])
    .select((eb) => eb('process_status', '=', ProcessStatus.accepted).$castTo<boolean>().as('accepted'))
    .where(isAnyOf('contracts.id', ids))
    .orderBy('customer_id')
    .orderBy('contracts.id')
    .execute();
  const since = ids.reduce((earliest, id) => earlier(earliest, reopened.get(id) ?? month), month);
  const factsOf = await loadFacts(ctx.db, ids, firstDayOf(since), lastDayOf(month));
  const tariffOf = await loadTariffs(ctx, unique(contracts.map(({ customer_id }) => customer_id)));
  const historyOf = await loadHistory(
    ctx,
    ids.filter((id) => reopened.has(id)),
  );
  const lastClosed = addMonths(month, -1);

  return contracts.map((contract) => {
    const { id, contract_no, user_name, payer_id } = contract;
    const facts = contract.accepted ? factsOf(id) : NO_FACTS;
    const tariff = tariffOf(contract.customer_id);
    const whose = { contract_id: id, contract_no, user_name };

    const { lines: charges, unpriced } = computeCharges(facts, tariff, month);
    const lines: ContractBill['lines'] = charges.map((line) => ({
      payer_id,
      line: { contract_id: id, contract_no, user_name, month, adjustment: null, ...line },
    }));

    for (const closed of monthsBetween(reopened.get(id) ?? month, lastClosed)) {
      const now = computeCharges(facts, tariff, closed);
      const history = historyOf(id, closed);
      unpriced.push(...now.unpriced);
      for (const { spans, ...difference } of netDifferences(closed, history.billed, now.lines, facts)) {
        const adjustment = { original_number: history.billed[0]?.invoice_number ?? null, spans };
        const line = {
          ...difference,
          ...whose,
          month: closed,
          days: null,
          quantity: null,
          unit_price: null,
          adjustment,
        };
        lines.push({ payer_id: history.payer_id ?? payer_id, line });
      }
    }
    return { contract, lines, unpriced };
  });
}

interface History {
  billed: (StoredLine & { invoice_number: number })[];
  /** Unknown only for a contract that no close up to that month had seen. */
  payer_id: PayerId | undefined;
}

async function loadHistory(
  { db }: Context,
  ids: readonly ContractId[],
): Promise<(id: ContractId, month: Month) => History> {
  if (ids.length === 0) return () => ({ billed: [], payer_id: undefined });
  const lines = await billedLines(db, ids).execute();
  const unbilled = await db
    .selectFrom('unbilled_months')
    .selectAll()
    .where(isAnyOf('contract_id', ids))
    .execute();
  const linesOf = groupBy(lines, ({ contract_id }) => contract_id);
  // Within a month an invoice has the last word, since a reissue may have moved it to another payer.
  const payersOf = groupBy(
    [...unbilled, ...lines].sort(byText(({ month }) => month)),
    ({ contract_id }) => contract_id,
  );

  return (id, month) => ({
    billed: linesOf.get(id)?.filter((line) => line.month === month) ?? [],
    payer_id: payersOf.get(id)?.findLast((known) => known.month <= month)?.payer_id,
  });
}
