// All that a mailing house needs to print a reminder and its slip, on one row.
import { formatDate, formatYen } from '@shared/japanese/format';
import { formatPhone } from '@shared/japanese/phone';
import type { CsvColumns } from '@server/core/csv';
import type { ReminderLetter } from '../draw-reminder';
import { howToPay } from '../wording';

export type HouseLetter = ReminderLetter & { id: number; stage_name: string; recipient_name: string };

export const HOUSE_COLUMNS: CsvColumns<HouseLetter> = {
  督促番号: ({ id }) => id,
  郵便番号: ({ to: { postal_code: code } }) => code && `${code.slice(0, 3)}-${code.slice(3)}`,
  住所: ({ to }) => to.address,
  宛名: ({ recipient_name }) => recipient_name,
  敬称: ({ to, recipient_name }) => to.name.slice(recipient_name.length + 1),
  書類名: ({ title }) => title,
  段階: ({ stage_name }) => stage_name,
  発行日: ({ sent_on }) => formatDate(sent_on),
  支払期限: ({ pay_by }) => formatDate(pay_by),
  お支払いいただく額: ({ amount }) => amount,
  バーコード: ({ slip }) => slip?.barcode ?? null,
  お支払いURL: ({ link }) => link?.url ?? null,
  お支払いのご案内: howToPay,
  ご利用の内容: ({ about }) => about.join('\n'),
  本文: ({ text }) => text,
  明細: ({ debts }) =>
    debts
      .map(({ name, due_on, remaining }) => `${name}　${formatDate(due_on)}　${formatYen(remaining)}`)
      .join('\n'),
  発行者: ({ issuer }) => issuer.name,
  発行者の電話番号: ({ issuer }) => issuer.phone && formatPhone(issuer.phone),
};
