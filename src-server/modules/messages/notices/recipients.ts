// Who is told, and who is left out and why. The preview, the sending and a resend all decide here.
import { sql, type Expression, type RawBuilder, type SqlBool } from 'kysely';
import { EntryKind, PaymentType } from '@shared/enums/billing';
import { BillRecipient, ProcessStatus } from '@shared/enums/contracts';
import { isAboutInvoices, NoticeChannel, NoticeKind, SkipReason } from '@shared/enums/notices';
import { BillType } from '@shared/enums/office';
import { PARTNERS, Role } from '@shared/enums/roles';
import type { IsoDate, Month } from '@shared/japanese/calendar';
import type { Context } from '@server/core/context';
import { equalTo } from '@server/core/list';
import { personAddress, provedAddress } from '@server/core/payer-mail';
import type { ContractId, CustomerId, InvoiceId, PayerId } from '@server/db/known';
import { hadUsersIn } from '@server/modules/stays/wards/signed-charges';
import { entryDeadline, loadBillingTerms } from '@server/modules/office/company/billing-terms';
import { takesCards } from '@server/modules/office/company/served-site';
import { canSms } from '@server/modules/office/outbox/queue-sms';
import { isOnHold, isPayerHeld } from '@server/modules/people/persons/collection-holds';
import { comingChargeOn } from '@server/modules/billing/ledger/card-state';
import { collectedBy } from '@server/modules/billing/ledger/standing';
import { isReplaced } from '@server/modules/billing/ledger/undone';
import { outdatedSignOffs } from '@server/modules/stays/wards/outdated-sign-offs';
import { isHandedOver } from '@server/modules/collection/mailing/mail-state';

export interface Audience {
  kind: NoticeKind;
  channel: NoticeChannel;
  month: Month | null;
  customer_id: CustomerId | null;
  /** Null before it is stored. */
  id: number | null;
  /** For a resend. */
  only?: Pick<Recipient, 'contract_id' | 'account_id' | 'invoice_id'>;
}

export interface Recipient {
  /** A named payer has none, unless the notice is for one facility. */
  customer_id: CustomerId | null;
  contract_id: ContractId | null;
  account_id: number | null;
  invoice_id: InvoiceId | null;
  payer_id: PayerId | null;
  name: string;
  address: string | null;
  by_mail: boolean;
  amount: number | null;
  /** The day that the notice asks for something by. */
  due_on: IsoDate | null;
  topic: string;
  skipped: SkipReason | null;
}

type Reasons = Partial<Record<SkipReason, Expression<SqlBool> | false>>;

/** The first that holds. */
function firstOf(reasons: Reasons): RawBuilder<SkipReason | null> {
  const cases = Object.entries(reasons).flatMap(([reason, holds]) =>
    holds ? sql`when ${holds} then ${sql.lit(reason)}` : [],
  );
  return sql`case ${sql.join(cases, sql` `)} end`;
}

/** The contractor of `stay`, by their proved address, the number that they sign in with, or else the one on file. */
const FAMILY = {
  joins: sql`join people signer on signer.id = stay.contractor_user_id
    left join accounts reader on reader.person_id = signer.id and reader.disabled_at is null
    cross join lateral (select ${personAddress('signer.id')} mail offset 0) reached`,
  columns: sql`stay.customer_id, stay.id contract_id, null::integer account_id, signer.name,
    mail, coalesce(reader.login, signer.mobile) mobile`,
  bereaved: sql<SqlBool>`(signer.died_on is not null or ${isOnHold('stay.id')})`,
};

/** The same for an invoice that is not a facility's. A named payer is told through its person, or at its own address. */
const payerOf = (customerId: CustomerId | null): Record<'joins' | 'columns', RawBuilder<unknown>> => ({
  joins: sql`left join contracts stay on stay.id = payers.contract_id
    left join people signer on signer.id = coalesce(stay.contractor_user_id, payers.person_id)
    left join accounts reader on reader.person_id = signer.id and reader.disabled_at is null
    cross join lateral (select ${provedAddress('payers.id')} mail,
      payers.bill_recipient = ${BillRecipient.other} and payers.code is null to_other offset 0) reached`,
  columns: sql`coalesce(stay.customer_id, (
      select billed.customer_id from invoice_lines line join contracts billed on billed.id = line.contract_id
      where line.invoice_id = invoices.id and billed.customer_id = ${customerId} limit 1)) customer_id,
    stay.id contract_id, null::integer account_id, 
    case when signer.id is null or to_other and mail is not null then payers.recipient_name else signer.name end "name",
    mail, coalesce(reader.login, signer.mobile) mobile`,
});

/** A facility with nobody to tell still has a row, so that the result says so. */
const staffOf = (roles: readonly Role[]): Record<'joins' | 'columns', RawBuilder<unknown>> => ({
  joins: sql`left join accounts staff
    on staff.customer_id = customers.id and staff.role = any(${roles}) and staff.disabled_at is null`,
  columns: sql`customers.id customer_id, null::integer contract_id, staff.id account_id,
    coalesce(staff.name, customers.name) "name", staff.login mail, null::text mobile`,
});

async function ofInvoices(
  ctx: Context,
  { kind, channel, month, customer_id }: Audience,
  date: IsoDate,
): Promise<RawBuilder<unknown>> {
  const due = kind === NoticeKind.paymentDue;
  const toFamily = channel === NoticeChannel.sms;
  const { joins, columns } = toFamily ? payerOf(customer_id) : staffOf([Role.CustomerSu]);
  const obstacle = firstOf({
    death: toFamily && sql`(signer.died_on is not null or ${isPayerHeld()})`,
    held:
      due &&
      sql`exists (select from reminder_holds where payer_id = payers.id and released_on is null
        and coalesce(until_on, 'infinity') >= ${date})`,
    debit: due && sql`${collectedBy(date)} = ${PaymentType.debit}`,
    card: due && (await takesCards(ctx, ctx.companyId)) && sql`${comingChargeOn(date)} is not null`,
    // From then on it is for the reminders, which have stages and gaps of their own.
    past_due: due && sql`invoices.due_on < ${date}`,
    other_recipient: toFamily
      ? sql`to_other and mail is null`
      : sql`customers.bill_type = ${BillType.relation}`,
    told:
      !due &&
      sql`exists (select from invoice_notices paperless join outbox on outbox.id = message_id
        where paperless.invoice_id = invoices.id and outbox.status in ('waiting', 'sent')
          ${toFamily ? sql`` : sql`and outbox.recipient = staff.login`})`,
  });
  return sql`
    select ${columns}, invoices.id invoice_id, invoices.payer_id, ${sql.ref(due ? 'owed.remaining' : 'invoices.total')} amount, invoices.due_on,
      ${due ? `due ${date} ` : 'issued '}::text || invoices.id topic, ${obstacle} obstacle
    from invoices
      join payers on payers.id = invoices.payer_id
      ${toFamily ? sql`` : sql`join customers on customers.id = payers.customer_id and payers.contract_id is null`}
      ${joins}
      ${
        due
          ? sql`join ledger_entries debt on debt.invoice_id = invoices.id and debt.kind = ${sql.lit(EntryKind.invoice)}
            join open_items owed on owed.entry_id = debt.id and owed.remaining > 0`
          : sql``
      }
    where invoices.company_id = ${ctx.companyId} and invoices.month = ${month} and invoices.total > 0 and not ${isReplaced()}
      and not ${isHandedOver} ${toFamily ? sql`and (signer.id is not null or payers.code is not null)` : sql``}`;
}

async function ofFacilities(
  ctx: Context,
  { id, month }: Audience,
  date: IsoDate,
): Promise<RawBuilder<unknown>> {
  const { joins, columns } = staffOf(PARTNERS);
  const deadline = month && entryDeadline(await loadBillingTerms(ctx), month);
  const outdated = month === null ? [] : await outdatedSignOffs(ctx, month);
  const obstacle = firstOf({
    past_due: sql`${month !== null && (deadline === null || deadline < date)}::boolean`,
    signed_off: sql`exists (select from sign_offs
      where (company_id, month, customer_id) = (customers.company_id, ${month}, customers.id)
        and customer_id <> all(${outdated}::integer[]))`,
  });
  return sql`
    select ${columns}, null::integer invoice_id, null::integer payer_id, null::bigint amount, ${deadline}::date due_on,
      ${month === null ? `notice ${id}` : `confirm ${date} ${month}`}::text topic, ${obstacle} obstacle
    from customers ${joins}
    where customers.company_id = ${ctx.companyId} and ${month === null ? sql`not customers.retired` : hadUsersIn(month)}`;
}

function ofFamilies(ctx: Context, { id }: Audience, date: IsoDate): RawBuilder<unknown> {
  return sql`
    select ${FAMILY.columns}, null::integer invoice_id, null::integer payer_id, null::bigint amount, null::date due_on,
      ${`notice ${id}`}::text topic, ${firstOf({ death: FAMILY.bereaved })} obstacle
    from contracts stay ${FAMILY.joins}
    where stay.company_id = ${ctx.companyId} and stay.process_status = ${ProcessStatus.accepted}
      and stay.start_on <= ${date} and coalesce(stay.end_on, 'infinity') >= ${date}`;
}

/** A query for everyone whom a notice concerns on a date, once each. */
export async function recipientsOf(
  ctx: Context,
  audience: Audience,
  date: IsoDate,
): Promise<RawBuilder<Recipient>> {
  const { kind, channel, customer_id, only } = audience;
  const concerned = isAboutInvoices(kind)
    ? await ofInvoices(ctx, audience, date)
    : channel === NoticeChannel.mail
      ? await ofFacilities(ctx, audience, date)
      : ofFamilies(ctx, audience, date);
  // An invoice has one family, which has been told by mail whatever its address is now.
  const toSameReader =
    channel === NoticeChannel.sms && isAboutInvoices(kind)
      ? sql`(earlier.address = one.mobile or outbox.channel = 'mail')`
      : sql`earlier.address in (one.mail, one.mobile)`;
  const address = canSms(ctx.app.settings) ? sql`coalesce(mail, mobile)` : sql`mail`;
  const skipped = firstOf({
    no_address: sql`address is null`,
    told: sql`exists (select from notice_deliveries earlier join outbox on outbox.id = earlier.message_id
      where earlier.topic = one.topic and ${toSameReader} and outbox.status in ('waiting', 'sent'))`,
  });
  // Someone with two parents in care hears once, and not at all while either contract is on hold.
  const who = sql`topic, coalesce(address, customer_id || ' ' || name)`;
  return sql`
    select customer_id, contract_id, account_id, invoice_id, payer_id, name, address, mail is not null by_mail,
      amount, due_on, topic, coalesce(obstacle, ${skipped}) skipped
    from (
      select distinct on (${who}) * from (select *, ${address} address from (${concerned}) found) concerned
      where ${equalTo({ customer_id, ...only })}
      order by ${who}, obstacle nulls last, contract_id) one`;
}
