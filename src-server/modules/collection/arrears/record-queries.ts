// What clerks have done about a payer, and what each record amounts to today.
import { sql, type RawBuilder, type SqlBool } from 'kysely';
import { Delivery, LetterFileState, PromiseState } from '@shared/enums/arrears';
import { EntryKind } from '@shared/enums/billing';
import { addDays } from '@shared/japanese/calendar';
import type { Context } from '@server/core/context';
import { payerContact } from '@server/core/payer-contact';
import { isAnyOf } from '@server/db/bulk';
import type { PayerId } from '@server/db/known';
import { isReversed } from '@server/modules/billing/ledger/undone';
import { isPayerHeld } from '@server/modules/people/persons/collection-holds';
import { debts, stillOwedOf } from './debts';

/** A store's or a bank's notice comes after the payment, so a promise is not called broken at once. */
export const GRACE_DAYS = 3;

const lit = (value: string): RawBuilder<string> => sql.lit(value);

/** For a row of `reminders`. */
const delivery = sql<Delivery>`coalesce(
  (select case status when 'failed' then ${lit(Delivery.failed)} when 'waiting' then ${lit(Delivery.waiting)}
      when 'cancelled' then case when held then ${lit(Delivery.unknown)} else ${lit(Delivery.withdrawn)} end
      else case when delivered_at is null then ${lit(Delivery.sent)} else ${lit(Delivery.arrived)} end end
    from outbox where outbox.id = reminders.outbox_id),
  (select case state when ${lit(LetterFileState.unconfirmed)} then ${lit(Delivery.unconfirmed)}
      when ${lit(LetterFileState.lost)} then ${lit(Delivery.lost)} end
    from letter_files where letter_files.id = reminders.file_id),
  case when reminders.letter is null then ${lit(Delivery.sent)} else ${lit(Delivery.issued)} end)`;

const NOT_COUNTED = [Delivery.failed, Delivery.withdrawn, Delivery.unconfirmed, Delivery.lost];
const undelivered = sql<boolean>`${delivery} in (${sql.join(NOT_COUNTED.map(lit))})`;

/** For a row of `reminders`: the contractor has changed since, and bills now go to someone who never had it. */
const toFormer = sql<boolean>`case when exists (
    select from payers reminded join former_contractors former on former.contract_id = reminded.contract_id
    where reminded.id = reminders.payer_id and (left_at at time zone 'Asia/Tokyo')::date >= reminders.sent_on)
  then reminders.recipient_name <> (select contact.recipient_name from ${payerContact('reminders.payer_id')} contact)
  else false end`;

/** For a row of `reminders`: its addressee no longer owes what it asked for. */
export const isOvertaken = sql<boolean>`(
  reminders.amount > ${stillOwedOf('reminders')} or ${toFormer}
  or exists (select from ledger_entries
    where company_id = reminders.company_id and payer_id = reminders.payer_id and amount < 0 and entry_on > sent_on))`;

/** `lastAbout` as a condition on a row of `open_items`, which is worked out only for payers who were ever reminded. */
export function isAtStage(ctx: Context, stage: number): RawBuilder<SqlBool> {
  const reached = sql`coalesce((
    select stage from reminders where reminders.payer_id = open_items.payer_id and not ${undelivered} and not ${toFormer} and exists (
      select from ${debts(ctx)} where debt.payer_id = reminders.payer_id and debt.key = any(debt_keys))
    order by id desc limit 1), 0)`;
  return sql`case when open_items.payer_id in (select payer_id from reminders where company_id = ${ctx.companyId})
    then ${reached} else 0 end = ${stage}`;
}

/** By a clerk or by a death. `payerId` is a column. */
export function isOnHold(ctx: Context, payerId: string): RawBuilder<boolean> {
  return sql`(${isPayerHeld(payerId)}
    or exists (select from reminder_holds where payer_id = ${sql.ref(payerId)} and ${isActiveHold(ctx)}))`;
}

/** For a row of `reminder_holds`. */
function isActiveHold({ today }: Context): RawBuilder<boolean> {
  return sql`(released_on is null and (until_on is null or until_on >= ${today}))`;
}

export function remindersSent(ctx: Context) {
  return ctx
    .from('reminders')
    .select(['id', 'payer_id', 'stage', 'channel', 'sent_on', 'sent_by', 'amount', 'recipient_name'])
    .select(['stage_name', 'pay_by', 'debt_keys', delivery.as('delivery'), undelivered.as('undelivered')])
    .select(toFormer.as('to_former'))
    .select(sql<string | null>`(select recipient from outbox where outbox.id = outbox_id)`.as('sent_to'))
    .orderBy('id', 'desc');
}

export function holdsOf(ctx: Context, payerIds: readonly PayerId[]) {
  return ctx
    .from('reminder_holds')
    .selectAll()
    .select(isActiveHold(ctx).as('active'))
    .where(isAnyOf('payer_id', payerIds))
    .orderBy('id', 'desc');
}

export function promisesOf(ctx: Context, payerIds: readonly PayerId[]) {
  const isPaid = (when: RawBuilder<SqlBool>): RawBuilder<SqlBool> => sql`payment_promises.amount <= (
    select -sum(paid.amount) from ledger_entries paid
    where paid.company_id = payment_promises.company_id and paid.payer_id = payment_promises.payer_id
      and paid.id > after_entry_id and paid.kind in (${sql.lit(EntryKind.payment)}, ${sql.lit(EntryKind.fee)})
      and ${when} and not ${isReversed('paid.id')})`;
  const state = sql<PromiseState>`case
    when withdrawn then ${sql.lit(PromiseState.withdrawn)}
    when ${isPaid(sql`entry_on <= promised_on`)} then ${sql.lit(PromiseState.kept)}
    when ${isPaid(sql`true`)} then ${sql.lit(PromiseState.late)}
    when promised_on >= ${addDays(ctx.today, -GRACE_DAYS)} then ${sql.lit(PromiseState.waiting)}
    else ${sql.lit(PromiseState.broken)} end`;
  return ctx
    .from('payment_promises')
    .selectAll()
    .select(state.as('state'))
    .where(isAnyOf('payer_id', payerIds))
    .orderBy('id', 'desc');
}
