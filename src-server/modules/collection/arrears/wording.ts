import type { Issuer } from '@shared/api/billing/invoice-parts';
import type { Stage } from '@shared/api/collection/reminder-schedule';
import type { IsoDate } from '@shared/japanese/calendar';
import { formatInvoiceNumber, formatLongDate, formatYen } from '@shared/japanese/format';
import { formatPhone } from '@shared/japanese/phone';
import { fillBlanks } from '@shared/wording/notice-text';
import { letterToOffice, type LETTER_BLANKS, type SMS_BLANKS } from '@shared/wording/reminders';
import type { PayLink } from '@server/db/tables/links';
import type { ReminderLetter } from './draw-reminder';

export interface Demand {
  stage: Stage & { number: number };
  amount: number;
  pay_by: IsoDate;
  /** Every debt in it was left by a failed debit. */
  debit_failed: boolean;
  to_office: boolean;
  /** With its 様 or 御中. */
  salutation: string;
  issuer: Pick<Issuer, 'name' | 'phone'>;
}

export function letterText(demand: Demand): string {
  const { stage, issuer } = demand;
  return fillBlanks(demand.to_office ? letterToOffice(stage.number === 1) : stage.letter, {
    宛名: demand.salutation,
    金額: formatYen(demand.amount),
    支払期限: formatLongDate(demand.pay_by),
    状況: demand.debit_failed
      ? 'ご登録の口座からのお引き落としができませんでした'
      : '本日の時点でご入金を確認できておりません',
    会社名: issuer.name,
    電話番号: issuer.phone === null ? '' : formatPhone(issuer.phone),
  } satisfies Record<(typeof LETTER_BLANKS)[number], string>);
}

export function smsText(
  { stage, amount, pay_by, debit_failed, issuer }: Demand,
  pageUrl: string | null,
): string {
  return fillBlanks(stage.sms, {
    金額: formatYen(amount),
    支払期限: formatLongDate(pay_by).replace(/^\d+年/, ''),
    状況: debit_failed ? '口座振替ができませんでした' : 'ご入金を確認できておりません',
    会社名: issuer.name,
    URL: pageUrl ?? '',
  } satisfies Record<(typeof SMS_BLANKS)[number], string>).trim();
}

export function howToTransfer({
  issuer,
  invoice_number,
}: Pick<ReminderLetter, 'issuer' | 'invoice_number'>): string {
  const sentences = [
    issuer.bank_account === null
      ? 'お振込先は、発行元へお問い合わせください。'
      : `【お振込先】\n${issuer.bank_account}`,
    invoice_number !== null &&
      `お振込みの際は、お名前の前に請求書番号（${formatInvoiceNumber(invoice_number)}）をご入力ください。`,
  ];
  return sentences.filter(Boolean).join('\n');
}

export function howToPay(letter: ReminderLetter): string {
  return letter.slip
    ? '末尾の払込票で、コンビニエンスストアでお支払いください。同じご請求の払込票がお手元にある場合は、重ねてお使いにならないでください。'
    : howToTransfer(letter);
}

/** The letter as an e-mail, without the lines that name a user and a facility, and without a slip. */
export function mailBody(letter: ReminderLetter, link: PayLink | null, takesCards: boolean): string {
  const { to, text, amount, pay_by, debts, issuer } = letter;
  const parts = [
    [to.name],
    [text],
    [
      `お支払いいただく金額　${formatYen(amount)}`,
      `お支払期限　${formatLongDate(pay_by)}`,
      ...debts.map(({ name, remaining }) => `・${name}　${formatYen(remaining)}`),
    ],
    link && [
      `${takesCards ? 'ご確認とカードでのお支払い' : 'ご請求の確認'}（${formatLongDate(link.expires_on)}まで）`,
      link.url,
    ],
    issuer.bank_account !== null && [howToTransfer(letter)],
    [issuer.name, ...(issuer.phone === null ? [] : [`電話 ${formatPhone(issuer.phone)}`])],
  ];
  return parts.flatMap((lines) => (lines ? lines.join('\n') : [])).join('\n\n');
}
