// No card is charged unless its holder was told the amount and the day. The caller holds `checkouts`.
import { sql, type Expression, type RawBuilder, type SqlBool } from 'kysely';
import { EntryKind, PaymentType } from '@shared/enums/billing';
import { ChargeReason, ChargeStatus } from '@shared/enums/card';
import { addDays } from '@shared/japanese/calendar';
import { CARD_DAYS, MIN_CARD_YEN } from '@shared/rules/card-terms';
import type { Context } from '@server/core/context';
import { isAnyOf } from '@server/db/bulk';
import type { InvoiceId } from '@server/db/known';
import {
  dayToCharge,
  isBeingTried,
  isChargeable,
  ofCoveringCard,
} from '@server/modules/billing/ledger/card-state';
import { withdrawing } from '@server/modules/office/outbox/queue-notices';
import { failCharges } from './fail-charge';
import { announcement, tellHolders } from './tell-holders';

const MOST_ANNOUNCEMENTS = 3;

/** These are for a row of `card_charges` that is joined to its invoice. */
const isWaiting = sql<SqlBool>`card_charges.status = ${sql.lit(ChargeStatus.announced)} and not ${isBeingTried}`;
const messageStatus = sql<string | null>`(select status from outbox where id = card_charges.message_id)`;

/** By a message that went, or by a paper that bore a day and came out in time. The demo's messages go nowhere. */
export function isTold({ app }: Context): RawBuilder<SqlBool> {
  return sql`(${sql.lit(app.settings.demo)} or ${messageStatus} is not distinct from 'sent' or exists (
    select from posted_copies posted join print_files file on file.id = posted.file_id
    where posted.invoice_id = card_charges.invoice_id and file.fetched_at is not null and file.claim is null
      and (standing ->> 'card_on')::date between charge_on - ${sql.lit(CARD_DAYS.late)} and charge_on
      and (standing ->> 'printed_on')::date + ${sql.lit(CARD_DAYS.leastNotice)} <= charge_on))`;
}

export async function unannounced(ctx: Context): Promise<InvoiceId[]> {
  const rows = await ctx
    .from('open_items')
    .innerJoin('ledger_entries as debt', 'debt.id', 'entry_id')
    .innerJoin('invoices', 'invoices.id', 'debt.invoice_id')
    .select('invoices.id')
    .where('debt.kind', '=', sql.lit(EntryKind.invoice))
    .where('invoices.payment_type', '=', sql.lit(PaymentType.card))
    .where('invoices.issued_on', '<', ctx.today)
    .where(sql<boolean>`not exists (select from card_charges where invoice_id = invoices.id)`)
    .where(isChargeable)
    .orderBy('invoices.id')
    .execute();
  return rows.map(({ id }) => id);
}

/** Gives each chargeable invoice its charge, unless it has one. */
export async function addCharges(
  { db, today }: Context,
  invoiceIds: readonly InvoiceId[],
): Promise<number[]> {
  const { rows } = await sql<{ id: number }>`
    insert into card_charges (company_id, payer_id, invoice_id, debt_id, account_id, amount, charge_on, announced_on)
    select invoices.company_id, invoices.payer_id, invoices.id, debt.id, ${ofCoveringCard('account_id')}, remaining,
      ${dayToCharge(today)}, ${today}::date
    from invoices join ledger_entries debt on debt.invoice_id = invoices.id and debt.kind = ${sql.lit(EntryKind.invoice)}
      join open_items on entry_id = debt.id
    where ${isAnyOf('invoices.id', invoiceIds)} and ${isChargeable}
    on conflict (invoice_id) do nothing returning id`.execute(db);
  return rows.map(({ id }) => id);
}

export async function announce(ctx: Context, chargeIds: readonly number[]): Promise<void> {
  const messages = await tellHolders(ctx, chargeIds, announcement);
  await sql`update card_charges set message_id = told.message_id
    from unnest(${[...messages.keys()]}::integer[], ${[...messages.values()]}::integer[]) told (id, message_id)
    where card_charges.id = told.id`.execute(ctx.db);
}

/** Its day went by, as in an outage or a hold, or its announcement will not arrive. */
function needsNewDay(ctx: Context): RawBuilder<SqlBool> {
  const { today } = ctx;
  const isLost = sql`${messageStatus} in ('failed', 'cancelled') and announced_on < ${today}`;
  return sql`${isWaiting} and ${isChargeable} and (charge_on < ${addDays(today, -CARD_DAYS.late)}
    or not ${isTold(ctx)} and (charge_on <= ${today} or ${isLost}))`;
}

export async function needingNewDay(ctx: Context): Promise<number[]> {
  const rows = await ctx
    .from('card_charges')
    .innerJoin('invoices', 'invoices.id', 'card_charges.invoice_id')
    .select('card_charges.id')
    .where(needsNewDay(ctx))
    .execute();
  return rows.map(({ id }) => id);
}

/** Only announcements that did not arrive count towards giving up. */
export async function announceAgain(ctx: Context, chargeIds: readonly number[]): Promise<void> {
  const { db, today } = ctx;
  const { rows } = await sql<{ id: number; announcements: number }>`
    update card_charges set charge_on = ${dayToCharge(today)}, announced_on = ${today}, message_id = null,
      announcements = case when ${isTold(ctx)} then 1 else announcements + 1 end,
      amount = (select remaining from open_items where entry_id = debt_id)
    from invoices where invoices.id = invoice_id and ${isAnyOf('card_charges.id', chargeIds)} and ${needsNewDay(ctx)}
    returning card_charges.id, announcements`.execute(db);
  const those = (givenUp: boolean): number[] =>
    rows.filter(({ announcements }) => announcements > MOST_ANNOUNCEMENTS === givenUp).map(({ id }) => id);
  await announce(ctx, those(false));
  await failCharges(ctx, those(true), ChargeReason.unannounced);
}

/**
 * Ends the charges that meet a condition, for a reason or null to leave one be, and stops their announcements.
 * One that a change has undone counts as failed, and so leads to a slip: its family was told that it need do nothing.
 */
export async function endCharges(
  { db, companyId, today, now }: Context,
  which: Expression<SqlBool>,
  reason: Expression<ChargeReason | null>,
): Promise<number> {
  const { rows } = await sql<{ message_id: number | null }>`
    update card_charges set reason = ${reason}, ended_on = ${today}, status = case ${reason}
      when ${ChargeReason.changed} then ${ChargeStatus.failed} else ${ChargeStatus.dropped} end
    from invoices where invoices.id = invoice_id and card_charges.company_id = ${companyId}
      and ${isWaiting} and ${which} and ${reason} is not null
    returning message_id`.execute(db);
  const messageIds = rows.flatMap(({ message_id }) => message_id ?? []);
  await withdrawing(sql`select unnest(${messageIds}::integer[])`, now).execute(db);
  return rows.length;
}

export async function endUnwanted(ctx: Context): Promise<void> {
  const reason = sql<ChargeReason | null>`case
    when not exists (select from open_items where entry_id = debt_id and remaining >= ${sql.lit(MIN_CARD_YEN)})
      then ${sql.lit(ChargeReason.settled)}
    when ${ofCoveringCard('account_id')} is distinct from card_charges.account_id then ${sql.lit(ChargeReason.changed)} end`;
  await endCharges(ctx, sql`true`, reason);
}
