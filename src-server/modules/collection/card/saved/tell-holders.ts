// A card's holder is told by mail where they have proved an address, and otherwise by SMS.
import { sql } from 'kysely';
import { addDays, instantInJapan, type IsoDate, type Month } from '@shared/japanese/calendar';
import { formatLongDate, formatMonth, formatYen } from '@shared/japanese/format';
import { CARD_DAYS } from '@shared/rules/card-terms';
import { familyPath } from '@shared/screens/family-screens';
import type { Context } from '@server/core/context';
import { personAddress } from '@server/core/payer-mail';
import { isAnyOf } from '@server/db/bulk';
import type { Row } from '@server/db/schema';
import { isChargeable, ofCoveringCard } from '@server/modules/billing/ledger/card-state';
import { loadLinks } from '@server/modules/billing/links/pay-links';
import { contactOf } from '@server/modules/office/company/contact';
import { siteUrl } from '@server/modules/office/company/served-site';
import { queueToEach } from '@server/modules/office/outbox/queue-notices';
import { canSms } from '@server/modules/office/outbox/queue-sms';
import { present } from '@shared/kit/collections';
import { letterFrom } from '@shared/wording/mail-text';

type Charge = Pick<Row<'card_charges'>, 'id' | 'amount' | 'charge_on'> & { month: Month };

interface News {
  subject: string;
  /** One paragraph, which is all that an SMS says. */
  text: string;
  /** What the link is for, in a mail. */
  link: string;
  lastDay?: IsoDate;
}

export function announcement({ month, amount, charge_on }: Charge): News {
  return {
    subject: `${formatMonth(month)}分のご請求とカード決済のお知らせ`,
    text: `${formatMonth(month)}分のご請求${formatYen(amount)}を、${formatLongDate(charge_on)}にご登録のカードで決済します。`,
    link: 'お手続きはいりません。ご請求の内訳は、次のページでご覧いただけます。',
    lastDay: addDays(charge_on, -CARD_DAYS.leastNotice),
  };
}

export function failure({ month }: Charge): News {
  return {
    subject: `${formatMonth(month)}分のカード決済ができませんでした`,
    text: `${formatMonth(month)}分のご請求を、ご登録のカードで決済できませんでした。`,
    link: `お手数ですが、次のページからお支払いください。${CARD_DAYS.beforeSlip}日を過ぎてもお支払いがないときは、書面でご案内します。`,
  };
}

/** Gives the message of each charge whose holder can be reached. */
export async function tellHolders(
  ctx: Context,
  chargeIds: readonly number[],
  newsOf: (charge: Charge) => News,
): Promise<Map<number, number>> {
  const charges = await ctx.db
    .selectFrom('card_charges')
    .innerJoin('invoices', 'invoices.id', 'card_charges.invoice_id')
    .innerJoin('accounts', 'accounts.id', 'card_charges.account_id')
    .select(['card_charges.id', 'card_charges.amount', 'charge_on', 'invoice_id', 'invoices.payer_id'])
    .select(['invoices.month', 'invoices.due_on', 'login'])
    .select(personAddress('accounts.person_id').as('address'))
    .where(isAnyOf('card_charges.id', chargeIds))
    // News of a decline can come late, when the bill is paid, held for a death, or no longer its holder's to see.
    .where(isChargeable)
    .where(ofCoveringCard('account_id'), '=', sql.ref<number>('card_charges.account_id'))
    .orderBy('card_charges.id')
    .execute();
  const sender = await contactOf(ctx.db, ctx.companyId);
  const site = (await siteUrl(ctx)) ?? '';
  const linkOf = await loadLinks(
    ctx,
    charges.map(({ payer_id }) => payer_id),
  );

  const reached = charges.filter(({ address }) => address !== null || canSms(ctx.app.settings));
  const messageIds = await queueToEach(
    ctx,
    reached.map((charge) => {
      const { subject, text, link, lastDay } = newsOf(charge);
      const { invoice_id: id, login, address } = charge;
      const sendUntil = lastDay === undefined ? undefined : instantInJapan(lastDay, '23:59');
      const page = site + familyPath('users.billdetail', { id });
      const body = `【${sender.name}】${text}詳しくはマイページをご覧ください。\n${page}`;
      if (address === null) return { channel: 'sms', to: login, sendUntil, body };
      const paragraphs = [
        text,
        `${link}\n${linkOf({ ...charge, kind: 'invoice', id })?.url ?? page}`,
        `カードの変更・削除は、マイページでできます。\n${site}${familyPath('users.card')}`,
      ];
      return { channel: 'mail', to: address, sendUntil, ...letterFrom(sender, subject, paragraphs) };
    }),
  );
  return new Map(reached.map(({ id }, index) => [id, present(messageIds[index])]));
}
