import { createHash } from 'node:crypto';
import type { MonthStatus } from '@shared/api/stays/usage';
import { sum, unique } from '@shared/kit/collections';
import { ProcessStatus } from '@shared/enums/contracts';
import { firstDayOf, lastDayOf, type IsoDate, type Month } from '@shared/japanese/calendar';
import type { Context } from '@server/core/context';
import type { ContractId, CustomerId } from '@server/db/known';
import { computeCharges, type Charges } from '@server/modules/masters/tariffs/compute-charges';
import { loadFacts } from '@server/modules/masters/tariffs/load-facts';
import { loadTariff } from '@server/modules/masters/tariffs/tariff';
import { totalWithTax } from '@server/modules/masters/tariffs/tax';
import { digestOf } from './signed-charges';
import {
  entryDeadline,
  lateThrough,
  loadBillingTerms,
  stateOfMonth,
  type BillingTerms,
} from '@server/modules/office/company/billing-terms';
import { staysIn } from '../stay/contract-conditions';
import { cutAt } from './moved-away';

export interface FacilityMonth {
  status: MonthStatus;
  terms: BillingTerms;
  /** By contract, for every ward: show a nurse only her own. */
  charges: ReadonlyMap<ContractId, Charges & { total: number; changed: boolean }>;
  /** A contract's charges as if it had ended on a day. */
  chargesUntil: (id: ContractId, last: IsoDate) => Charges & { total: number };
  digests: Record<string, string>;
  summary: { count: number; total: number; fingerprint: string };
}

/** A month's charges at a facility that the caller has found, set against its sign-off. */
export async function loadFacilityMonth(
  ctx: Context,
  customerId: CustomerId,
  month: Month,
): Promise<FacilityMonth> {
  const terms = await loadBillingTerms(ctx);
  const tariff = await loadTariff(ctx, customerId);
  const contracts = await ctx.db
    .selectFrom('contracts')
    .select(['id', 'process_status'])
    .where('customer_id', '=', customerId)
    .where(staysIn(month))
    .where('process_status', '<>', ProcessStatus.cancelled)
    .orderBy('id')
    .execute();
  const factsOf = await loadFacts(
    ctx.db,
    contracts.map(({ id }) => id),
    firstDayOf(month),
    lastDayOf(month),
  );
  const signed = await ctx.db
    .selectFrom('sign_offs')
    .selectAll()
    .where('company_id', '=', ctx.companyId)
    .where('customer_id', '=', customerId)
    .where('month', '=', month)
    .executeTakeFirst();

  const all = contracts.map(({ id, process_status }) => {
    const charges = computeCharges(factsOf(id), tariff, month);
    const digest = digestOf(charges.lines);
    const changed = signed !== undefined && signed.digests[id] !== digest;
    return {
      ...charges,
      id,
      process_status,
      digest,
      changed,
      total: totalWithTax(charges.lines, terms).total,
    };
  });
  const digests = Object.fromEntries(
    all.flatMap(({ id, digest }) => (digest ? [[id, digest] as const] : [])),
  );
  const lastLate = lateThrough(terms, ctx.today);

  return {
    terms,
    charges: new Map(all.map((each) => [each.id, each])),
    chargesUntil(id, last) {
      const { details, distributions, ...rest } = factsOf(id);
      const facts = {
        ...rest,
        details: cutAt(details, last),
        distributions: distributions.filter(({ distributed_on }) => distributed_on <= last),
      };
      const charges = computeCharges(facts, tariff, month);
      return { ...charges, total: totalWithTax(charges.lines, terms).total };
    },
    digests,
    summary: {
      count: all.length,
      total: sum(all, ({ process_status, total }) => (process_status === ProcessStatus.accepted ? total : 0)),
      fingerprint: createHash('sha256').update(JSON.stringify(digests)).digest('hex'),
    },
    status: {
      month,
      today: ctx.today,
      state: stateOfMonth(terms, month),
      deadline: entryDeadline(terms, month),
      late: lastLate !== null && month <= lastLate,
      sign_off: signed
        ? {
            signed_by: signed.signed_by,
            signed_at: signed.signed_at.toISOString(),
            outdated: unique([digests, signed.digests].flatMap((each) => Object.keys(each))).some(
              (id) => digests[id] !== signed.digests[id],
            ),
          }
        : null,
    },
  };
}
