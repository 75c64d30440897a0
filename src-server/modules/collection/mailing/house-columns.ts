// All that a mailing house needs to print a qualified invoice and its slip, on one row.
import type { InvoiceLine } from '@shared/api/billing/invoice-parts';
import { explainLine, itemOf, rateOf, REDUCED_RATE_NOTE, taxGroups, whenOf } from '@shared/wording/invoices';
import { TaxBasis } from '@shared/enums/billing';
import { formatDate, formatInvoiceNumber, formatMonth, formatYen } from '@shared/japanese/format';
import { unique } from '@shared/kit/collections';
import type { CsvColumns } from '@server/core/csv';
import {
  honorificOf,
  isCreditNote,
  isItemised,
  type InvoiceDocument,
} from '@server/modules/billing/invoices/documents/invoice-document';
import { adviceFor } from '@server/modules/billing/invoices/documents/invoice-payment';

type Invoice = InvoiceDocument & { envelope: string };

function describeLine(invoice: InvoiceDocument, line: InvoiceLine): string {
  const whose = isItemised(invoice) && line.part !== 'fee' ? `${line.user_name} 様` : null;
  const when = line.adjustment === null ? whenOf(line) : `${formatMonth(line.month)}分の調整`;
  return [
    [whose, itemOf(line), when, rateOf(line), formatYen(line.amount)].filter(Boolean).join('　'),
    ...explainLine(line),
  ].join('\n');
}

export const HOUSE_COLUMNS: CsvColumns<Invoice> = {
  請求書番号: ({ number }) => formatInvoiceNumber(number),
  封筒番号: ({ envelope }) => envelope,
  郵便番号: ({ recipient_postal_code: code }) => code && `${code.slice(0, 3)}-${code.slice(3)}`,
  住所: ({ recipient_address }) => recipient_address,
  宛名: ({ recipient_name }) => recipient_name,
  敬称: honorificOf,
  書類名: (invoice) => (isCreditNote(invoice) ? '返還請求書' : '請求書'),
  請求月: ({ month }) => month,
  発行日: ({ issued_on }) => formatDate(issued_on),
  支払期限: ({ due_on }) => formatDate(due_on),
  請求額: ({ total }) => total,
  お支払いいただく額: ({ total, applied }) => Math.max(0, total - applied),
  バーコード: ({ slip }) => slip?.barcode ?? null,
  お支払いのご案内: (invoice) => adviceFor(invoice).filter(Boolean).join('\n'),
  お支払いURL: ({ link }) => link?.url ?? null,
  利用者: ({ lines }) =>
    unique(lines.flatMap(({ part, user_name }) => (part === 'fee' ? [] : user_name))).join('、'),
  明細: (invoice) =>
    [
      ...invoice.lines.map((line) => describeLine(invoice, line)),
      ...(invoice.lines.some(({ reduced_rate }) => reduced_rate) ? [REDUCED_RATE_NOTE] : []),
    ].join('\n'),
  税率ごとの内訳: ({ taxes, lines, tax_basis }) =>
    taxGroups(taxes, lines)
      .map(
        ({ label, rate, subtotal, tax }) =>
          `${label} ${formatYen(subtotal)}${rate === 0 ? '' : `（${TaxBasis.labelOf(tax_basis)}）　消費税 ${formatYen(tax)}`}`,
      )
      .join('\n'),
  元の請求書番号: ({ replaces_number }) => replaces_number && formatInvoiceNumber(replaces_number),
  発行者: ({ issuer }) => issuer.name,
  登録番号: ({ issuer }) => issuer.registration_number,
};
