import { sql, type RawBuilder } from 'kysely';
import { addDays, type IsoDate } from '@shared/japanese/calendar';
import { indexBy } from '@shared/kit/collections';
import type { Context } from '@server/core/context';
import { isAnyOf } from '@server/db/bulk';
import type { PayerId } from '@server/db/known';
import type { Db } from '@server/db/schema';
import type { PayLink } from '@server/db/tables/links';
import { siteUrl } from '@server/modules/office/company/served-site';
import { tokenFor, type Claim, type Signer } from './link-token';
import { PayerKind } from '@shared/enums/payers';
import { familyPath } from '@shared/screens/family-screens';

/** After the due date, or after the day on which the link was made if that is later. */
const LIFETIME_DAYS = 60;

export type Bill = Omit<Claim, 'expires_on'> & { payer_id: PayerId; due_on: IsoDate };

/** The moment as of which links are made, and the address that they had then. */
export interface Moment {
  /** Later withdrawals are left out, to draw a past paper again. */
  at?: Date;
  on: IsoDate;
  site: string | null;
}

/** For a row of `payers`. A change of contractor counts, since the one who left must lose what they held. */
function withdrawals(before?: Date): RawBuilder<number> {
  const by = (column: string): RawBuilder<unknown> =>
    before ? sql`coalesce(${sql.ref(column)} < ${before}, true)` : sql`true`;
  return sql`(select count(*) from link_withdrawals where payer_id = payers.id and ${by('withdrawn_at')})
    + (select count(*) from former_contractors where contract_id = payers.contract_id and ${by('left_at')})`;
}

/** A facility has none: it signs in, and no one birthday could stand for it. */
export function loadSigners(db: Db, payerIds: readonly PayerId[], before?: Date): Promise<Signer[]> {
  return db
    .selectFrom('payers')
    .innerJoin('link_keys', 'link_keys.company_id', 'payers.company_id')
    .select(['payers.id as payer_id', 'secret', withdrawals(before).as('withdrawals')])
    .select(
      sql<Date | null>`(select max(restored_at) from restores where last_payer_id < payers.id)`.as(
        'restored_at',
      ),
    )
    .where(isAnyOf('payers.id', payerIds))
    .where('kind', '<>', PayerKind.facility)
    .execute();
}

/**
 * Returns the way to make a link to any bill of these payers. It writes nothing. A link works without Stripe too, to
 * show the bill. Never put one in an SMS: Twilio forbids "text to pay" in Japan.
 */
export async function loadLinks(
  ctx: Context,
  payerIds: readonly PayerId[],
  moment?: Moment,
): Promise<(bill: Bill) => PayLink | null> {
  const { on, site } = moment ?? { on: ctx.today, site: await siteUrl(ctx) };
  if (!site) return () => null;
  const signers = indexBy(await loadSigners(ctx.db, payerIds, moment?.at), ({ payer_id }) => payer_id);
  return ({ kind, id, payer_id, due_on }) => {
    const signer = signers.get(payer_id);
    if (!signer) return null;
    const expires_on = addDays(due_on > on ? due_on : on, LIFETIME_DAYS);
    const token = tokenFor({ kind, id, expires_on }, signer);
    return { url: site + familyPath('pay.link', { token }), expires_on };
  };
}
