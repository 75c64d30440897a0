// What is sent in place of an invoice. It names nobody, since the addressee may be the one in hospital.
import type { Month } from '@shared/japanese/calendar';
import { formatInvoiceNumber, formatLongDate, formatMonth } from '@shared/japanese/format';
import { familyPath } from '@shared/screens/family-screens';
import { pathTo } from '@shared/screens/screens';
import { letterFrom, type Signature } from '@shared/wording/mail-text';
import type { InvoiceId } from '@server/db/known';
import type { PayLink } from '@server/db/tables/links';

export interface Issued {
  id: InvoiceId;
  number: number;
  month: Month;
  has_login: boolean;
  has_birthday: boolean;
}

type Sender = Signature & { url: string };

const pageOf = ({ id }: Issued, { url }: Sender): string => url + familyPath('users.billdetail', { id });

export function smsAbout(invoice: Issued, sender: Sender): string {
  return `【${sender.name}】${formatMonth(invoice.month)}分の請求書を発行しました。マイページでご確認ください。\n${pageOf(invoice, sender)}`;
}

function waysTo(invoice: Issued, sender: Sender, link: PayLink | null): string[] {
  // Only a facility has no link.
  if (link === null) return [`ログインして、ご確認ください。\n${sender.url}${pathTo('statements')}`];
  const lines = invoice.has_birthday
    ? '\n内訳と請求書（PDF）は、ご利用者の生年月日を入力すると表示されます。'
    : '';
  return [
    `ご請求額は、次のリンクでご確認ください（${formatLongDate(link.expires_on)}まで）。${lines}\n${link.url}`,
    ...(invoice.has_login
      ? [`マイページでは、内訳と請求書をいつでもご覧いただけます。\n${pageOf(invoice, sender)}`]
      : []),
  ];
}

export function mailAbout(
  invoice: Issued,
  sender: Sender,
  link: PayLink | null,
): { subject: string; body: string } {
  const issued = `${formatMonth(invoice.month)}分の請求書を発行しました`;
  // The number lets a clerk find the payer from a bounce.
  return letterFrom(sender, issued, [
    `${issued}（請求書番号 ${formatInvoiceNumber(invoice.number)}）。`,
    ...waysTo(invoice, sender, link),
  ]);
}
