import { sum } from '@shared/kit/collections';
import { PaymentType } from '@shared/enums/billing';
import { formatInvoiceNumber, formatMonth } from '@shared/japanese/format';
import type { Context } from '@server/core/context';
import { isAnyOf } from '@server/db/bulk';
import type { Row } from '@server/db/schema';
import type { PaperState } from '@server/db/tables/invoice-copies';
import { slipFor, type SlipOrder } from '../../slips/slip';
import { loadLines } from '../invoice-lines';
import { honorificOf, type InvoiceDocument } from './invoice-document';
import { loadStandings } from './standings';

/** Takes the same few queries, however many invoices there are. */
export async function loadInvoiceDocuments(
  ctx: Context,
  invoices: readonly Row<'invoices'>[],
): Promise<InvoiceDocument[]> {
  return documentsWith(ctx, invoices, await loadStandings(ctx, invoices));
}

/** It reads only what is permanent, so the same standing always gives the same document. */
export async function documentsWith(
  { db }: Context,
  invoices: readonly Row<'invoices'>[],
  standingOf: (invoice: Row<'invoices'>) => PaperState,
): Promise<InvoiceDocument[]> {
  const linesOf = await loadLines(
    db,
    invoices.map(({ id }) => id),
  );
  const replaced = await db
    .selectFrom('invoices')
    .select(['id', 'number'])
    .where(
      isAnyOf(
        'id',
        invoices.flatMap(({ replaces_id }) => replaces_id ?? []),
      ),
    )
    .execute();

  return invoices.map((row) => {
    const { reissue_reason, ...invoice } = row;
    const standing = standingOf(row);
    const { wanted, store, applied, printed_on, card_site } = standing;
    const needsSlip = wanted === PaymentType.store && standing.replaced_by_number === null;
    const slip = needsSlip ? slipFor(store, slipOrderOf(invoice, applied), printed_on) : null;
    const unusable =
      (wanted === PaymentType.store && !slip) || (wanted === PaymentType.card && card_site === null);
    return {
      ...invoice,
      ...standing,
      pay_by: unusable ? PaymentType.transfer : wanted,
      slip,
      card_on: card_site === null ? null : standing.card_on,
      store: slip && store,
      lines: linesOf(invoice.id),
      replaces_number: replaced.find(({ id }) => id === invoice.replaces_id)?.number ?? null,
    };
  });
}

function slipOrderOf(invoice: Omit<Row<'invoices'>, 'reissue_reason'>, applied: number): SlipOrder {
  const { number, month, total, taxes, due_on, recipient_name, issuer } = invoice;
  return {
    target: { kind: 'invoice', number },
    amount: total - applied,
    tax: applied === 0 ? sum(taxes, ({ tax }) => tax) : null,
    due_on,
    reissues: 0,
    payer_name: recipient_name,
    honorific: honorificOf(invoice),
    issuer_name: issuer.name,
    subject: `${formatMonth(month)}分 No.${formatInvoiceNumber(number)}`,
  };
}
