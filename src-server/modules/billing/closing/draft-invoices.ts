import { chunks, indexBy, present } from '@shared/kit/collections';
import type { Context } from '@server/core/context';
import type { CustomerId, PayerId } from '@server/db/known';
import type { StoredLine } from '@server/db/tables/ledger';
import { totalWithTax } from '@server/modules/masters/tariffs/tax';
import { loadAddressees } from '../payers/addressees';
import { billContracts, type Closing, type ContractBill } from './bill-contracts';
import { dueContracts } from './due-queries';
import { type Draft } from '../invoices/issue-invoices';

export interface DraftBatch {
  bills: ContractBill[];
  drafts: Draft[];
}

/** Embedded queries block the event loop, so there a batch is kept short enough not to be felt. */
const CONTRACTS_PER_BATCH = { embedded: 250, server: 2_000 };

const isOwn = ({ addressee }: Draft): number => Number(addressee.contract_no === null);

/** The invoices of a close, a batch at a time, so that memory stays flat. The preview and the close share it. */
export async function* draftInvoices(ctx: Context, closing: Closing): AsyncGenerator<DraftBatch> {
  const due = await dueContracts(ctx, closing.month)
    .select(['id', 'customer_id'])
    .orderBy('customer_id')
    .orderBy('id')
    .execute();
  const batches = chunks(due, CONTRACTS_PER_BATCH[ctx.app.database.embedded ? 'embedded' : 'server']);
  const gathering = new Map<PayerId, { customer_id: CustomerId; lines: StoredLine[] }>();
  let done = 0;

  for (const [index, batch] of batches.entries()) {
    ctx.progress({ done, total: due.length, label: '請求を計算しています' });
    const bills = await billContracts(
      ctx,
      closing,
      batch.map(({ id }) => id),
    );
    for (const { contract, lines } of bills) {
      for (const { payer_id, line } of lines) {
        const invoice = gathering.get(payer_id) ?? { customer_id: contract.customer_id, lines: [] };
        invoice.lines.push(line);
        gathering.set(payer_id, invoice);
      }
    }

    // A facility that runs on into the next batch may have more for its consolidated invoice.
    const unfinished = batches[index + 1]?.[0]?.customer_id;
    const addressees = indexBy(
      await loadAddressees(ctx.db, [...gathering.keys()]),
      ({ payer_id }) => payer_id,
    );
    const drafts: Draft[] = [];
    for (const [payerId, { customer_id, lines }] of gathering) {
      const addressee = present(addressees.get(payerId));
      if (addressee.contract_no === null && customer_id === unfinished) continue;
      gathering.delete(payerId);
      if (lines.some(({ amount }) => amount !== 0)) {
        drafts.push({ addressee, customer_id, lines, ...totalWithTax(lines, closing.terms) });
      }
    }
    // A facility's own invoice comes last, so that numbers do not depend on where a batch ends.
    yield { bills, drafts: drafts.sort((a, b) => a.customer_id - b.customer_id || isOwn(a) - isOwn(b)) };
    done += batch.length;
  }
  ctx.progress({ done, total: due.length, label: '請求を計算しました' });
}
