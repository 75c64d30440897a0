import { sql } from 'kysely';
import type { Reminder, Standing } from '@shared/api/collection/arrears';
import { groupBy, sum } from '@shared/kit/collections';
import { Age, PlanState, ReminderStage } from '@shared/enums/arrears';
import { BillRecipient } from '@shared/enums/contracts';
import type { IsoDate } from '@shared/japanese/calendar';
import { provedAddress } from '@server/core/payer-mail';
import type { AuditNote, Context } from '@server/core/context';
import { notFound } from '@server/core/refusal';
import { isAmong, isAnyOf } from '@server/db/bulk';
import type { PayerId, PersonId } from '@server/db/known';
import { accounts } from '@server/modules/billing/ledger/payer-queries';
import { isMailReturned } from '@server/modules/billing/ledger/returned-mail';
import { isPayerHeld } from '@server/modules/people/persons/collection-holds';
import { find } from '@server/core/records';
import { holdPayers } from '@server/core/locks';
import { loadDebts, type Debt } from './debts';
import { loadPlans, type FullPlan } from './instalments/load-plans';
import { holdsOf, promisesOf, remindersSent } from './record-queries';

export interface PastReminder extends Omit<Reminder, 'text'> {
  pay_by: IsoDate;
  debt_keys: string[];
  /** A message's number or address. */
  sent_to: string | null;
  /** It went to an earlier contractor. */
  to_former: boolean;
}

export interface FullStanding extends Standing {
  id: PayerId;
  debts: Debt[];
  /** The addressee's own. A recipient who is not on file has none. */
  mobile: string | null;
  /** Someone on file can read its invoices on a personal page. */
  has_page: boolean;
  mail_address: string | null;
  /** Newest first, with those that do not count. */
  reminders: PastReminder[];
  plan: FullPlan | null;
}

/** The reminder that gives these debts their stage: the last that went to this addressee and asked for any of them. */
export function lastAbout(
  reminders: readonly PastReminder[],
  debts: readonly Debt[],
): PastReminder | undefined {
  return reminders.find(
    ({ undelivered, to_former, debt_keys }) =>
      !undelivered && !to_former && debts.some(({ key }) => debt_keys.includes(key)),
  );
}

/** Where each payer stands, in the same few queries however many there are. Strangers' ids give nothing. */
export async function loadStandings(ctx: Context, asked: readonly number[]): Promise<FullStanding[]> {
  // The addressee, or the contractor when bills go to someone who is not on file.
  const contactId = sql<PersonId>`case bill_recipient
    when ${sql.lit(BillRecipient.user)} then user_id
    else coalesce(contractor_user_id, user_id, payers.person_id) end`;
  const isAddressee = sql`(bill_recipient <> ${sql.lit(BillRecipient.other)} or payers.code is not null)`;
  const payers = await accounts(ctx)
    .leftJoin('people as contact', (join) => join.on('contact.id', '=', contactId))
    .select([
      sql<string>`coalesce(contact.name, customers.name, payers.recipient_name)`.as('contact_name'),
      sql<
        string | null
      >`case when contracts.id is null then coalesce(customers.phone, payers.phone, contact.mobile, contact.phone)
        else coalesce(contact.mobile, contact.phone) end`.as('phone'),
      sql<string | null>`case when ${isAddressee} then
        coalesce(contact.mobile, substring(payers.phone from '^0[6-9]0\\d{8}$')) end`.as('mobile'),
      sql<boolean>`contact.id is not null`.as('has_page'),
      sql<boolean>`${isPayerHeld()} or (contact.died_on is not null and ${isAddressee})`.as('death_hold'),
      sql<boolean>`${isMailReturned()}`.as('mail_returned'),
      provedAddress('payers.id').as('mail_address'),
    ])
    .where(isAmong('payers.id', asked))
    .orderBy('payers.id')
    .execute();

  const byPayer = <Row extends { payer_id: PayerId }>(rows: Row[]): Map<number, [Row, ...Row[]]> =>
    groupBy(rows, ({ payer_id }) => payer_id);
  const ids = payers.map(({ id }) => id);
  const debtsOf = byPayer(await loadDebts(ctx, ids));
  const remindersOf = byPayer(await remindersSent(ctx).where(isAnyOf('payer_id', ids)).execute());
  const plans = byPayer(await loadPlans(ctx, ids));
  const promises = byPayer(await promisesOf(ctx, ids).where('withdrawn', '=', false).execute());
  const holds = byPayer(await holdsOf(ctx, ids).execute());

  return payers.map((payer) => {
    const debts: Debt[] = debtsOf.get(payer.id) ?? [];
    const ages = agesOf(debts);
    const reminders: PastReminder[] = remindersOf.get(payer.id) ?? [];
    const reached = lastAbout(reminders, debts);
    return {
      ...payer,
      debts,
      ages,
      overdue_amount: ages.overdue,
      debit_failure: debts.findLast(({ debit_failure }) => debit_failure !== null)?.debit_failure ?? null,
      reminders,
      stage: reached?.stage ?? ReminderStage.none,
      stage_name: reached?.stage_name ?? ReminderStage.labelOf(ReminderStage.none),
      last_reminder: reminders.find(({ undelivered }) => !undelivered) ?? null,
      plan:
        plans.get(payer.id)?.find(({ state }) => state === PlanState.kept || state === PlanState.broken) ??
        null,
      promise: promises.get(payer.id)?.[0] ?? null,
      hold: holds.get(payer.id)?.find(({ active }) => active) ?? null,
    };
  });
}

export async function findStanding(ctx: Context, id: number): Promise<FullStanding> {
  const [standing] = await loadStandings(ctx, [id]);
  if (!standing) throw notFound();
  return standing;
}

/** For a change, so that no payment, hold or reminder passes it. */
export async function holdStanding(ctx: Context, id: number): Promise<FullStanding> {
  await holdPayers(ctx, [(await find(ctx, 'payers', id)).id]);
  return findStanding(ctx, id);
}

/** Puts a log entry under a payer and its user. */
export function about({ id, user_id }: Pick<Standing, 'id' | 'user_id'>): AuditNote {
  return { subject: { table: 'payers', id }, personId: user_id ?? undefined };
}

function agesOf(debts: readonly Debt[]): Standing['ages'] {
  const ages = { overdue: 0, up_to_30: 0, up_to_60: 0, up_to_90: 0, over_90: 0, early: 0 };
  for (const { age, remaining } of debts) ages[age] += remaining;
  return { ...ages, overdue: sum(debts, ({ age, remaining }) => (age === Age.early ? 0 : remaining)) };
}
