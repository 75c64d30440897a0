// Where a payer who chose no paper is told of an invoice. Every expression here is for a row of `invoices`.
import { sql, type RawBuilder, type SqlBool } from 'kysely';
import { PayerKind } from '@shared/enums/payers';
import { Role } from '@shared/enums/roles';
import type { Context } from '@server/core/context';
import { mailOwner, provedAddress } from '@server/core/payer-mail';
import { sendsSms } from '@server/modules/office/company/served-site';

/** Whether the owner of the payer's address can sign in and see the invoice. */
export const hasLogin = sql<SqlBool>`(
  select case when billed.kind = ${sql.lit(PayerKind.facility)}
    then exists (select from accounts
      where customer_id = billed.customer_id and role = ${sql.lit(Role.CustomerSu)} and disabled_at is null)
    else exists (select from accounts
      where person_id = (select person_id from ${mailOwner('billed.id')} reader) and disabled_at is null) end
  from payers billed where billed.id = invoices.payer_id)`;

/** Whether its link, which a facility does not get, can be opened beyond the amount. */
export const hasBirthday = sql<SqlBool>`exists (
  select from invoice_lines line join contracts used on used.id = line.contract_id join people on people.id = used.user_id
  where line.invoice_id = invoices.id and people.birthday is not null)`;

/** A mail has no attachment, so it stands in for paper only if its reader has a way to the invoice. */
export const paperlessAddress = sql<string | null>`(
  select case when ${hasLogin} or chose.kind <> ${sql.lit(PayerKind.facility)} and ${hasBirthday} then address end
  from payers chose, lateral (select ${provedAddress('chose.id')} address offset 0) proved
  where chose.id = invoices.payer_id and chose.paperless and address is not null)`;

/** The number that the payer signs in with. */
export const paperlessMobile = sql<string | null>`(
  select reader.login from payers chose
  left join contracts choice on choice.id = chose.contract_id
  join accounts reader on reader.person_id = coalesce(choice.contractor_user_id, chose.person_id) and reader.disabled_at is null
  where chose.id = invoices.payer_id and chose.paperless)`;

export const canNotify = (ctx: Context): RawBuilder<SqlBool> =>
  sql`(${sendsSms(ctx)} and ${paperlessMobile} is not null or ${paperlessAddress} is not null)`;
