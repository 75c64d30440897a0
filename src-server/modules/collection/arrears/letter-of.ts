import { EntryKind, PaymentType } from '@shared/enums/billing';
import type { IsoDate } from '@shared/japanese/calendar';
import { formatInvoiceNumber, formatMonth } from '@shared/japanese/format';
import { slipFor, type SlipOrder, type StoreSettings } from '@server/modules/billing/slips/slip';
import { honorificOf } from '@server/modules/billing/invoices/documents/invoice-document';
import type { PayLink } from '@server/db/tables/links';
import type { Addressee } from '@server/modules/billing/payers/addressees';
import type { Debt } from './debts';
import type { ReminderLetter } from './draw-reminder';
import type { Planned } from './plan-reminders';

/** A facility or an office pays by transfer, unless it has chosen slips. */
export function paysAtStores(addressee: Addressee): boolean {
  return honorificOf(addressee) === '様' || addressee.payment_type === PaymentType.store;
}

export function windowAddress(addressee: Addressee): ReminderLetter['to'] {
  return {
    postal_code: addressee.recipient_postal_code,
    address: addressee.recipient_address,
    name: `${addressee.recipient_name} ${honorificOf(addressee)}`,
  };
}

export function letterOf(
  planned: Planned,
  store: StoreSettings | null,
  link: PayLink | null,
  today: IsoDate,
): ReminderLetter {
  const { payer, addressee, issuer, stage, amount, pay_by, debts, about, text } = planned;
  const order: SlipOrder = {
    target: { kind: 'payer', number: payer.id },
    amount,
    tax: null,
    due_on: pay_by,
    reissues: payer.reminders.filter(({ undelivered }) => !undelivered).length + 1,
    payer_name: addressee.recipient_name,
    honorific: honorificOf(addressee),
    issuer_name: issuer.name,
    subject: 'ご利用料金',
  };
  return {
    title: stage.title,
    sent_on: today,
    to: windowAddress(addressee),
    issuer,
    about,
    text,
    amount,
    pay_by,
    debts: debts.map((debt) => ({ name: nameOf(debt), due_on: debt.due_on, remaining: debt.remaining })),
    invoice_number: debts.find(({ number }) => number !== null)?.number ?? null,
    slip: paysAtStores(addressee) ? slipFor(store, order, today) : null,
    link,
  };
}

function nameOf({ kind, month, number, settles_id }: Debt): string {
  if (month !== null && number !== null)
    return `${formatMonth(month)}分${settles_id === null ? '' : ' 退院精算'}（請求書番号 ${formatInvoiceNumber(number)}）`;
  return kind === EntryKind.opening ? '以前からの繰越残高' : 'ご入金・ご返金の訂正による残高';
}
