// A card's holder is told by mail where they have proved an address, and otherwise by SMS.
import { addDays, instantInJapan, type IsoDate, type Month } from '@shared/japanese/calendar';
import { formatLongDate, formatMonth, formatYen } from '@shared/japanese/format';
import { CARD_DAYS } from '@shared/rules/card-terms';
import { familyPath } from '@shared/screens/family-screens';
import type { Context } from '@server/core/context';
import { personAddress } from '@server/core/payer-mail';
import { isAnyOf } from '@server/db/bulk';
import type { Row } from '@server/db/schema';
import { loadLinks } from '@server/modules/billing/links/pay-links';
import { contactOf } from '@server/modules/office/company/contact';
import { siteUrl } from '@server/modules/office/company/served-site';
import { queueNotices } from '@server/modules/office/outbox/queue-notices';
import { canSms } from '@server/modules/office/outbox/queue-sms';
import { present } from '@shared/kit/collections';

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
  const { settings } = ctx.app;
  const charges = await ctx.db
    .selectFrom('card_charges')
    .innerJoin('invoices', 'invoices.id', 'card_charges.invoice_id')
    .innerJoin('accounts', 'accounts.id', 'card_charges.account_id')
    .select(['card_charges.id', 'card_charges.amount', 'charge_on', 'invoice_id', 'invoices.payer_id'])
    .select(['invoices.month', 'invoices.due_on', 'login'])
    .select(personAddress('accounts.person_id').as('address'))
    .where(isAnyOf('card_charges.id', chargeIds))
    .where('accounts.disabled_at', 'is', null)
    .orderBy('card_charges.id')
    .execute();
  const { name, phone } = await contactOf(ctx.db, ctx.companyId);
  const site = (await siteUrl(ctx)) ?? '';
  const linkOf = await loadLinks(
    ctx,
    charges.map(({ payer_id }) => payer_id),
  );

  const messages = charges.map((charge) => {
    const { subject, text, link, lastDay } = newsOf(charge);
    const { id, invoice_id, login, address } = charge;
    const sendUntil = lastDay === undefined ? undefined : instantInJapan(lastDay, '23:59');
    const page = site + familyPath('users.billdetail', { id: invoice_id });
    if (address === null)
      return {
        id,
        channel: 'sms',
        to: login,
        sendUntil,
        body: `【${name}】${text}詳しくはマイページをご覧ください。\n${page}`,
      };
    const body = [
      text,
      `${link}\n${linkOf({ ...charge, kind: 'invoice', id: invoice_id })?.url ?? page}`,
      `カードの変更・削除は、マイページでできます。\n${site}${familyPath('users.card')}`,
      [name, phone && `電話 ${phone}`].filter(Boolean).join('\n'),
    ].join('\n\n');
    return { id, channel: 'mail', to: address, sendUntil, subject: `【${name}】${subject}`, body };
  });

  const queued = new Map<number, number>();
  for (const channel of canSms(settings) ? (['mail', 'sms'] as const) : (['mail'] as const)) {
    const batch = messages.filter((message) => message.channel === channel);
    if (batch.length === 0) continue;
    for (const [index, messageId] of (await queueNotices(ctx, channel, batch)).entries())
      queued.set(present(batch[index]).id, messageId);
  }
  return queued;
}
