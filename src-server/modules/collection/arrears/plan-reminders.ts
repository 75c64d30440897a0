// A clerk's preview, the schedule's batch and every sending decide here, so they cannot disagree.
import type { Schedule } from '@shared/api/collection/reminder-schedule';
import { indexBy, present, sum } from '@shared/kit/collections';
import { Delivery, LeftOut, PlanState, PromiseState, ReminderChannel } from '@shared/enums/arrears';
import { familyPath } from '@shared/screens/family-screens';
import { addDays, later } from '@shared/japanese/calendar';
import { formatDate, formatYen } from '@shared/japanese/format';
import { PayerType } from '@shared/enums/payers';
import type { Context } from '@server/core/context';
import { honorificOf } from '@server/modules/billing/invoices/documents/invoice-document';
import { loadAddressees, type Addressee } from '@server/modules/billing/payers/addressees';
import { profileInUse } from '@server/modules/office/company/billing-terms';
import { canMail } from '@server/modules/office/outbox/queue-mail';
import { canSms } from '@server/modules/office/outbox/queue-sms';
import { awaitingCard, type Debt } from './debts';
import type { ReminderLetter } from './draw-reminder';
import { loadAbout } from './letter-about';
import { because, becauseHeld, type Obstacle } from './obstacle';
import { lastAbout, type FullStanding, type PastReminder } from './standings';
import { letterText, smsText, type Demand } from './wording';

/** What the next reminder would ask. */
export interface Ask {
  payer: FullStanding;
  debts: Debt[];
  amount: number;
  stage: Demand['stage'];
  /** The last that asked for any of these debts. */
  previous: PastReminder | undefined;
}

export interface Planned extends Ask, Demand {
  channel: ReminderChannel;
  addressee: Addressee;
  issuer: ReminderLetter['issuer'];
  /** The lines that say whose use the debts are for. */
  about: string[];
  text: string;
}

export interface Plan {
  ready: Planned[];
  left_out: (Ask & Obstacle)[];
}

export interface Order {
  schedule: Schedule;
  /** Null is each stage's own, or a letter where that will not reach the payer. */
  channel: ReminderChannel | null;
  /** What a clerk may overrule, and the schedule may not. */
  caution?: { notDue: (ask: Ask) => Obstacle | null; mayHavePaid: (ask: Ask) => Obstacle | null };
}

export async function planReminders(
  ctx: Context,
  payers: readonly FullStanding[],
  { schedule, channel: chosen, caution }: Order,
): Promise<Plan> {
  const ids = payers.map(({ id }) => id);
  const addressees = indexBy(await loadAddressees(ctx.db, ids), ({ payer_id }) => payer_id);
  const issuer = await issuerOf(ctx);
  const { publicUrl } = ctx.app.settings;
  const pageUrl = publicUrl ? publicUrl + familyPath('users.index') : null;

  const aboutOf = await loadAbout(ctx, payers);
  const byCard = await awaitingCard(
    ctx,
    payers.flatMap(({ debts }) => debts),
  );
  const plan: Plan = { ready: [], left_out: [] };
  for (const payer of payers) {
    const addressee = present(addressees.get(payer.id));
    const ask = askOf(payer, schedule, byCard);
    const channel = chosen ?? channelFor(ctx, ask, addressee);
    const obstacle =
      whyNotDue(ctx, ask, schedule) ??
      caution?.notDue(ask) ??
      whyHeld(payer) ??
      caution?.mayHavePaid(ask) ??
      whyUnreachable(ctx, payer, addressee, channel);
    if (obstacle) {
      plan.left_out.push({ ...ask, ...obstacle });
      continue;
    }
    const demand = {
      ...ask,
      // Never sooner than an invoice itself allowed.
      pay_by: ask.debts.reduce(
        (date, { due_on }) => later(date, due_on),
        addDays(ctx.today, schedule.days_to_pay),
      ),
      debit_failed: ask.debts.every(({ debit_failure }) => debit_failure !== null),
      to_office: addressee.payer_type === PayerType.welfareOffice,
      salutation: `${addressee.recipient_name} ${honorificOf(addressee)}`,
      issuer,
    };
    const text =
      channel === ReminderChannel.sms ? smsText(demand, payer.has_page ? pageUrl : null) : letterText(demand);
    plan.ready.push({ ...demand, channel, addressee, about: aboutOf(payer), text });
  }
  return plan;
}

export async function issuerOf(ctx: Context): Promise<ReminderLetter['issuer']> {
  const { name, postal_code, address, phone, bank_account } = await profileInUse(ctx);
  return { name, postal_code, address, phone, bank_account };
}

/** The amounts that a payer might have sent. */
export function amountsOf({ amount, debts, previous, payer }: Ask): number[] {
  return [
    amount,
    ...debts.map(({ remaining }) => remaining),
    ...[previous, payer.promise, payer.plan?.instalments.find(({ remaining }) => remaining > 0)].flatMap(
      (asked) => asked?.amount ?? [],
    ),
  ];
}

/** A plan that is being kept answers for its own debts. Those that came after it are reminded as anyone's are. */
function askOf(payer: FullStanding, { stages }: Schedule, byCard: ReadonlySet<number>): Ask {
  const deferred = payer.plan?.state === PlanState.kept ? payer.plan.debt_keys : [];
  const debts = payer.debts.filter(({ id, key }) => !deferred.includes(key) && !byCard.has(id));
  const previous = lastAbout(payer.reminders, debts);
  const number = Math.min((previous?.stage ?? 0) + 1, stages.length);
  const stage = { ...present(stages[number - 1]), number };
  return { payer, debts, amount: sum(debts, ({ remaining }) => remaining), stage, previous };
}

function whyNotDue({ today }: Context, ask: Ask, { stages, repeat_days }: Schedule): Obstacle | null {
  const { payer, debts, stage, previous } = ask;
  if (payer.debts.length === 0) return because(LeftOut.nothingDue);
  if (debts.length === 0)
    return because(payer.plan?.state === PlanState.kept ? LeftOut.onPlan : LeftOut.cardComing);
  if (payer.reminders.some(({ delivery }) => delivery === Delivery.unconfirmed))
    return because(LeftOut.unconfirmed);
  if (!previous) return null;
  const from = addDays(previous.sent_on, previous.stage >= stages.length ? repeat_days : stage.after_days);
  return from > today ? because(LeftOut.tooSoon, `${formatDate(from)}から送れます`) : null;
}

function whyHeld({ death_hold, hold, promise }: FullStanding): Obstacle | null {
  if (death_hold) return because(LeftOut.death);
  if (hold) return becauseHeld(hold);
  return promise?.state === PromiseState.waiting
    ? because(LeftOut.promised, `${formatDate(promise.promised_on)}に${formatYen(promise.amount)}`)
    : null;
}

function channelFor(ctx: Context, { payer, stage: { channel } }: Ask, addressee: Addressee): ReminderChannel {
  const to = channel === ReminderChannel.sms ? payer.mobile : payer.mail_address;
  const hasFailed = payer.reminders.some(
    ({ id, delivery, sent_to }) =>
      id > (payer.last_reminder?.id ?? 0) && delivery === Delivery.failed && sent_to === to,
  );
  return hasFailed || whyUnreachable(ctx, payer, addressee, channel) ? ReminderChannel.letter : channel;
}

function whyUnreachable(
  { app: { settings } }: Context,
  { mobile, mail_address, mail_returned }: FullStanding,
  { recipient_address }: Addressee,
  channel: ReminderChannel,
): Obstacle | null {
  switch (channel) {
    case ReminderChannel.letter:
      if (!recipient_address) return because(LeftOut.noAddress);
      return mail_returned ? because(LeftOut.returned) : null;
    case ReminderChannel.sms:
      if (!canSms(settings)) return because(LeftOut.noProvider);
      return mobile === null ? because(LeftOut.noMobile) : null;
    case ReminderChannel.mail:
      if (!canMail(settings)) return because(LeftOut.noMailer);
      return mail_address === null ? because(LeftOut.noMailAddress) : null;
  }
}
