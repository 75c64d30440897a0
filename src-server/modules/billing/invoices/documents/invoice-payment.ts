import { sum } from '@shared/kit/collections';
import { PaymentType } from '@shared/enums/billing';
import { whyNotAsUsual, willBeCharged } from '@shared/wording/invoices';
import { formatInvoiceNumber, formatLongDate, formatMonth, formatYen } from '@shared/japanese/format';
import {
  beside,
  framed,
  gap,
  PAGE,
  paragraph,
  row,
  stack,
  type Block,
  type Cell,
} from '@server/adapters/pdf/blocks';
import { TRAITS } from '@shared/rules/payment-traits';
import { isCreditNote, isVoid, type InvoiceDocument } from './invoice-document';
import { INK, type Sheet } from '@server/adapters/pdf/sheet';

const AMOUNT_WIDTH = 82;
const ADVICE_OFFSET = AMOUNT_WIDTH + 6;

const dueOf = ({ total, applied }: InvoiceDocument): number => total - applied;

/** The amount, and beside it what the reader is to do. */
export function amountAndAdvice(sheet: Sheet, invoice: InvoiceDocument): Block {
  const width = PAGE.width - ADVICE_OFFSET;
  const [heading, ...sentences] = adviceFor(invoice);
  const advice = stack([
    paragraph(sheet, heading, { size: 11, bold: true }, width),
    paragraph(sheet, sentences.join('\n'), {}, width),
  ]);
  return stack([beside([0, amounts(sheet, invoice)], [ADVICE_OFFSET, advice]), gap(5)]);
}

function amounts(sheet: Sheet, invoice: InvoiceDocument): Block {
  const line = (label: string, text: string, main = false): Block =>
    row(
      sheet,
      [
        { text: label, width: 42, bold: main, unbroken: true },
        { text, width: AMOUNT_WIDTH - 42, align: 'right', unbroken: true, bold: main, size: main ? 18 : 11 },
      ],
      { fill: main ? INK.tint : undefined, padding: 1.5 },
    );
  const { total, applied, due_on } = invoice;
  const rows = isCreditNote(invoice)
    ? [line('返還金額（税込）', formatYen(-total), true)]
    : [line('ご請求金額（税込）', formatYen(total), applied === 0)];
  if (applied > 0)
    rows.push(
      line('ご入金・充当済み', formatYen(-applied)),
      line('お支払いいただく金額', formatYen(dueOf(invoice)), true),
    );
  if (dueOf(invoice) > 0 && !isVoid(invoice)) rows.push(line('お支払期限', formatLongDate(due_on)));
  return framed(sheet, stack(rows), AMOUNT_WIDTH);
}

export function adviceFor(invoice: InvoiceDocument): [heading: string, ...sentences: string[]] {
  if (isVoid(invoice)) return ['この請求書ではお支払いにならないでください'];
  if (isCreditNote(invoice))
    return [
      'この書類でのお支払いはありません',
      'この金額は、未払いのご請求や次回のご請求から差し引きます。差し引くご請求がない場合は返金いたしますので、ご連絡ください。',
    ];
  const asOf =
    invoice.applied > 0
      ? [`${formatLongDate(invoice.printed_on)}までのご入金や、お返しする金額を差し引いています。`]
      : [];
  if (invoice.unrecorded)
    return [
      `お支払方法　${PaymentType.labelOf(invoice.payment_type)}`,
      ...(TRAITS[invoice.payment_type].byTransfer && invoice.issuer.bank_account !== null
        ? [`【お振込先】 ${invoice.issuer.bank_account}`]
        : []),
    ];
  if (dueOf(invoice) === 0) return ['この請求書でのお支払いはありません', ...asOf];
  return [...howToPay(invoice), ...asOf];
}

function howToPay(invoice: InvoiceDocument): [string, ...string[]] {
  const { pay_by, card_on, issuer, number } = invoice;
  const transfer = [
    issuer.bank_account === null
      ? 'お振込先は、発行元へお問い合わせください。'
      : `【お振込先】
${issuer.bank_account}`,
    `お振込みの際は、お名前の前に請求書番号（${formatInvoiceNumber(number)}）をご入力ください。`,
  ];
  const { byTransfer, needsMandate, words } = TRAITS[pay_by];
  const steps = [
    card_on === null ? words.invoice : willBeCharged(card_on),
    ...(needsMandate ? whenDebited(invoice) : []),
  ];
  const method = PaymentType.labelOf(byTransfer ? PaymentType.transfer : pay_by);
  return [`お支払方法　${method}`, ...whyNotAsUsual(invoice), ...(byTransfer ? transfer : steps)];
}

function whenDebited({ debit_on, debit_day }: InvoiceDocument): string[] {
  if (debit_on !== null) return [`振替日は${formatLongDate(debit_on)}です。`];
  return debit_day === null ? [] : [`振替日は毎月${debit_day === 31 ? '末' : debit_day}日ごろです。`];
}

export function earlierDebts(sheet: Sheet, invoice: InvoiceDocument): Block[] {
  const { earlier, printed_on } = invoice;
  if (earlier.length === 0 || isVoid(invoice)) return [];
  const cells = (what: string, due: string, amount: string, bold = false): Cell[] => [
    { text: what, width: 94, bold },
    { text: due, width: 45, bold },
    { text: amount, width: 35, align: 'right', unbroken: true, bold },
  ];
  const heading = stack([
    gap(5),
    paragraph(
      sheet,
      `【ご参考】お支払いを確認できていない以前のご請求（${formatLongDate(printed_on)}現在）`,
      { size: 11, bold: true },
    ),
    paragraph(
      sheet,
      `${isCreditNote(invoice) ? '今回の返還金額を差し引いた後の金額です' : '今回の金額には含まれていません'}。行き違いでお支払い済みの場合は、ご容赦ください。`,
    ),
    gap(1),
    row(sheet, cells('内容', 'お支払期限', '残りの金額'), { fill: INK.tint }),
  ]);
  const rows = earlier.map(({ number, month, due_on, remaining }) => {
    const what =
      number === null || month === null
        ? '以前からの繰越残高'
        : `${formatMonth(month)}分（請求書番号 ${formatInvoiceNumber(number)}）`;
    return row(sheet, cells(what, due_on ? formatLongDate(due_on) : '', formatYen(remaining)));
  });
  if (earlier.length > 1)
    rows.push(row(sheet, cells('合計', '', formatYen(sum(earlier, ({ remaining }) => remaining)), true)));
  return [{ ...heading, keepWithNext: true }, ...rows.map((each) => ({ ...each, headings: [heading] }))];
}
