import {
  beside,
  framed,
  gap,
  PAGE,
  paginate,
  paragraph,
  row,
  stack,
  type Block,
  type Cell,
} from '@server/adapters/pdf/blocks';
import { INK, type Sheet } from '@server/adapters/pdf/sheet';
import type { Issuer } from '@shared/api/billing/invoice-parts';
import type { IsoDate } from '@shared/japanese/calendar';
import { formatLongDate, formatPostalCode, formatYen } from '@shared/japanese/format';
import { formatPhone } from '@shared/japanese/phone';
import type { PayLink } from '@server/db/tables/links';
import { linkBlock } from '@server/modules/billing/links/draw-link';
import { drawLetter } from '@server/modules/billing/slips/draw-letter';
import type { Slip } from '@server/modules/billing/slips/slip';
import { BESIDE_WINDOW, windowHead, type WindowAddress } from '@server/modules/billing/slips/window-head';
import { howToPay } from './wording';

/** All that a letter says. It is stored, so that a reprint is the letter that was sent. */
export interface ReminderLetter {
  title: string;
  sent_on: IsoDate;
  to: WindowAddress;
  issuer: Omit<Issuer, 'registration_number'>;
  about: string[];
  text: string;
  amount: number;
  pay_by: IsoDate;
  debts: { name: string; due_on: IsoDate; remaining: number }[];
  /** The oldest invoice's, to be typed with a transfer. */
  invoice_number: number | null;
  slip: Slip | null;
  /** Absent on older letters. */
  link?: PayLink | null;
}

const AMOUNT_WIDTH = 82;
const ADVICE_OFFSET = AMOUNT_WIDTH + 6;
const COPY_NOTE = '送付の後に入金などがあったため、この控えではお支払いいただけません。';

/** A copy is for the record: it says so, and has nothing to pay with. */
export function drawReminder(
  sheet: Sheet,
  { is_copy, ...sent }: ReminderLetter & { is_copy: boolean },
): void {
  const letter = is_copy ? { ...sent, title: `【控え】${sent.title}`, slip: null, link: null } : sent;
  const continued = stack([paragraph(sheet, `${letter.title}（続き）`, { bold: true }), gap(3)]);
  const head = stack([
    windowHead(sheet, letter.to, sender(sheet, letter)),
    gap(3),
    paragraph(sheet, letter.title, { size: 16, bold: true }),
    gap(1),
    paragraph(sheet, letter.about.join('\n'), { size: 10.5 }),
    gap(3),
    paragraph(sheet, letter.text, { size: 10.5 }),
    gap(4),
  ]);
  const request = stack([
    beside(
      [
        0,
        stack([
          amount(sheet, letter),
          ...(letter.link ? [gap(1), linkBlock(sheet, letter.link, AMOUNT_WIDTH)] : []),
        ]),
      ],
      [
        ADVICE_OFFSET,
        is_copy
          ? paragraph(sheet, COPY_NOTE, { bold: true }, PAGE.width - ADVICE_OFFSET)
          : advice(sheet, letter),
      ],
    ),
    gap(4),
  ]);
  drawLetter(sheet, {
    pages: paginate([head, request, ...debtTable(sheet, letter)], continued),
    continued,
    reference: formatLongDate(letter.sent_on),
    slip: letter.slip,
  });
}

export function sender(sheet: Sheet, { issuer, sent_on }: Pick<ReminderLetter, 'issuer' | 'sent_on'>): Block {
  const { name, postal_code, address, phone } = issuer;
  const contact = [
    postal_code && formatPostalCode(postal_code),
    address,
    phone && `電話 ${formatPhone(phone)}`,
  ];
  return stack([
    paragraph(sheet, formatLongDate(sent_on), {}, BESIDE_WINDOW),
    gap(3),
    paragraph(sheet, name, { size: 11, bold: true }, BESIDE_WINDOW),
    paragraph(sheet, contact.filter(Boolean).join('\n'), { size: 9.5 }, BESIDE_WINDOW),
  ]);
}

function amount(sheet: Sheet, letter: ReminderLetter): Block {
  const line = (label: string, text: string, main: boolean): Block =>
    row(
      sheet,
      [
        { text: label, width: 42, bold: main, unbroken: true },
        { text, width: AMOUNT_WIDTH - 42, align: 'right', unbroken: true, bold: main, size: main ? 18 : 11 },
      ],
      { fill: main ? INK.tint : undefined, padding: 1.5 },
    );
  const rows = [
    line('お支払いいただく金額', formatYen(letter.amount), true),
    line('お支払期限', formatLongDate(letter.pay_by), false),
  ];
  return framed(sheet, stack(rows), AMOUNT_WIDTH);
}

function advice(sheet: Sheet, letter: ReminderLetter): Block {
  const width = PAGE.width - ADVICE_OFFSET;
  return stack([
    paragraph(sheet, 'お支払方法', { size: 11, bold: true }, width),
    paragraph(sheet, howToPay(letter), {}, width),
  ]);
}

function debtTable(sheet: Sheet, { debts }: ReminderLetter): Block[] {
  const cells = (what: string, due: string, yen: string): Cell[] => [
    { text: what, width: 94 },
    { text: due, width: 45 },
    { text: yen, width: 35, align: 'right', unbroken: true },
  ];
  const heading = row(sheet, cells('内容', '当初のお支払期限', '残りの金額'), { fill: INK.tint });
  return [
    { ...heading, keepWithNext: true },
    ...debts.map(({ name, due_on, remaining }) => ({
      ...row(sheet, cells(name, formatLongDate(due_on), formatYen(remaining))),
      headings: [heading],
    })),
  ];
}
