// What was billed, and what came in.
import { sql } from 'kysely';
import type { LedgerEntry } from '@shared/api/billing/ledger';
import { EntryKind, PaymentType } from '@shared/enums/billing';
import {
  formatAddress,
  formatDate,
  formatInvoiceNumber,
  formatMonth,
  formatYen,
} from '@shared/japanese/format';
import { groupBy, indexBy, sum } from '@shared/kit/collections';
import type { Context } from '@server/core/context';
import type { FullStanding } from '../standings';
import type { Chapter } from './draw-dossier';

/** A write-off is only the company's own bookkeeping, so the claim on these entries stands. */
export function writtenOffOf(entries: readonly LedgerEntry[]): number {
  return sum(
    entries.flatMap(({ amount, settlements }) => (amount > 0 ? settlements : [])),
    ({ entry, amount }) => (entry.kind === EntryKind.writeOff ? amount : 0),
  );
}

export async function invoicesAndLedger(
  ctx: Context,
  payer: FullStanding,
  entries: readonly LedgerEntry[],
): Promise<Chapter[]> {
  const debtOf = indexBy(
    entries.filter(({ kind }) => kind === EntryKind.invoice),
    ({ invoice }) => invoice?.id,
  );
  const former = await ctx
    .from('former_contractors')
    .select(['name', 'last_entry_id'])
    .where('contract_id', 'in', ctx.from('payers').select('contract_id').where('id', '=', payer.id))
    .orderBy('id')
    .execute();
  const under = (entryId: number | undefined): string | undefined => {
    const then = former.find(({ last_entry_id }) => entryId !== undefined && entryId <= last_entry_id);
    return then && `当時の契約者：${then.name}`;
  };

  const invoices = await ctx
    .from('invoices')
    .selectAll()
    .where('payer_id', '=', payer.id)
    .orderBy('number')
    .execute();
  const replacementOf = indexBy(invoices, ({ replaces_id }) => replaces_id);
  const lines = await ctx
    .from('invoice_lines')
    .select(['invoice_id', 'user_name', 'menu_name', 'month', sql<number>`sum(amount)::bigint`.as('amount')])
    .select(sql<boolean>`adjustment is not null`.as('adjusts'))
    .where('invoice_id', 'in', ctx.from('invoices').select('id').where('payer_id', '=', payer.id))
    .groupBy(['invoice_id', 'contract_id', 'user_name', 'menu_name', 'month', 'adjusts'])
    .orderBy(sql`min(line_no)`)
    .execute();
  const linesOf = groupBy(lines, ({ invoice_id }) => invoice_id);

  const billed = invoices.map((invoice) => {
    const debt = debtOf.get(invoice.id);
    const own = linesOf.get(invoice.id) ?? [];
    const tax = invoice.total - sum(own, ({ amount }) => amount);
    const replacement = replacementOf.get(invoice.id);
    const writtenOff = writtenOffOf(debt ? [debt] : []);
    const address = formatAddress(invoice.recipient_postal_code, invoice.recipient_address) ?? '';
    return {
      cells: [
        formatInvoiceNumber(invoice.number),
        formatMonth(invoice.month),
        formatDate(invoice.issued_on),
        formatDate(invoice.due_on),
        formatYen(invoice.total),
        replacement || debt?.reversed ? '取消' : formatYen(Math.max(0, debt?.remaining ?? 0)),
      ],
      notes: [
        `宛名：${invoice.recipient_name}　${address}`,
        under(debt?.id) ?? '',
        ...own.map(
          ({ user_name, menu_name, month, adjusts, amount }) =>
            `${user_name}　${menu_name}${adjusts ? `（${formatMonth(month)}分の調整）` : ''}　${formatYen(amount)}`,
        ),
        tax === 0 ? '' : `消費税　${formatYen(tax)}`,
        writtenOff > 0 ? `入金のないまま貸倒処理　${formatYen(writtenOff)}` : '',
        replacement
          ? `請求書番号 ${formatInvoiceNumber(replacement.number)} で再発行（${replacement.reissue_reason ?? ''}）`
          : '',
      ],
    };
  });

  const booked = entries.map(({ id, entry_on, kind, invoice, method, note, amount, balance }) => ({
    cells: [
      formatDate(entry_on),
      EntryKind.labelOf(kind),
      [
        invoice && `請求書番号 ${formatInvoiceNumber(invoice.number)}`,
        method && PaymentType.labelOf(method),
        note,
        under(id),
      ]
        .filter(Boolean)
        .join('　'),
      formatYen(amount),
      formatYen(balance),
    ],
  }));

  return [
    {
      title: '請求',
      columns: [
        { label: '請求書番号', width: 28 },
        { label: '請求月', width: 30 },
        { label: '発行日', width: 28 },
        { label: '支払期限', width: 28 },
        { label: '請求額', width: 30, yen: true },
        { label: '未入金', width: 30, yen: true },
      ],
      rows: billed,
    },
    {
      title: '元帳',
      columns: [
        { label: '日付', width: 22 },
        { label: '区分', width: 24 },
        { label: '内容', width: 78 },
        { label: '増減', width: 25, yen: true },
        { label: '残高', width: 25, yen: true },
      ],
      rows: booked,
    },
    ...(await deposits(ctx, payer)),
  ];
}

/** They are outside the ledger, and may be set against the claim. */
async function deposits(ctx: Context, payer: FullStanding): Promise<Chapter[]> {
  const moves = await ctx
    .from('deposits')
    .selectAll()
    .where('payer_id', '=', payer.id)
    .orderBy('id')
    .execute();
  const rows = moves.map(({ entry_on, amount, payment_id, note }) => ({
    cells: [
      formatDate(entry_on),
      payment_id !== null ? '充当' : amount > 0 ? '預り' : '返還',
      note ?? '',
      formatYen(amount),
    ],
  }));
  const columns = [
    { label: '日付', width: 22 },
    { label: '区分', width: 24 },
    { label: '内容', width: 103 },
    { label: '増減', width: 25, yen: true as const },
  ];
  return rows.length > 0 ? [{ title: '保証金', columns, rows }] : [];
}
