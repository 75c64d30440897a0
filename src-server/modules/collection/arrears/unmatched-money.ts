// Money that has arrived and is nobody's yet. Its payer would be reminded of what they have paid.
import { sql } from 'kysely';
import { BankLineState } from '@shared/enums/bank-transfers';
import { StorePaymentStatus } from '@shared/enums/store';
import { addDays, dateInJapan, type IsoDate } from '@shared/japanese/calendar';
import { formatShortDate, formatYen } from '@shared/japanese/format';
import { chunks, present, unique } from '@shared/kit/collections';
import { BATCH_SIZE } from '@server/core/batches';
import type { Context } from '@server/core/context';
import { mayBeWaiting, state as lineState } from '@server/modules/billing/ledger/bank-line-state';
import { loadLines } from '../bank-transfers/bank-lines';
import { loadClues, type Clues } from '../bank-transfers/matching/load-clues';
import { isRemittance } from '../bank-transfers/payer-name';
import { payeesOf } from '../store/post-payments';
import { status as storeStatus } from '../store/store-payments';

/** Thousands may owe the same amount, so money that names nobody holds them for no longer than this. */
const NAMELESS_DAYS = 14;

interface Stray {
  words: string;
  /** Those whom it names. */
  payerIds: number[];
  /** If it names nobody who owes, it may be from anyone who owes this much. */
  nameless: { amount: number; until: IsoDate } | null;
}

/** What is known of each bank line, so that a walk over many payers works it out once. */
export type KnownLines = Map<number, Stray>;

export interface UnmatchedMoney {
  count: number;
  /** In words, the money that may be from a payer who could have meant to pay any of these amounts. */
  of: (payerId: number, amounts: readonly number[]) => string | null;
}

export async function loadUnmatchedMoney(
  ctx: Context,
  known: KnownLines = new Map(),
): Promise<UnmatchedMoney> {
  const strays = [...(await strayTransfers(ctx, known)), ...(await strayStorePayments(ctx))];
  const [byPayer, byAmount] = [new Map<number, string>(), new Map<number, string>()];
  for (const { words, payerIds, nameless } of strays) {
    for (const id of payerIds) byPayer.set(id, words);
    if (nameless && nameless.until >= ctx.today) byAmount.set(nameless.amount, `同じ金額の${words}`);
  }
  return {
    count: strays.length,
    of: (payerId, amounts) =>
      byPayer.get(payerId) ?? amounts.map((amount) => byAmount.get(amount)).find(Boolean) ?? null,
  };
}

const namedBy = (clues: Clues): Clues['remembered'] => [
  ...clues.numbers.map(({ payer }) => payer),
  ...clues.remembered,
  ...[...clues.people, ...clues.partlyNamed].flatMap(({ payers }) => payers),
  ...clues.byContractNo,
  ...clues.byPayerCode,
];

async function strayTransfers(ctx: Context, known: KnownLines): Promise<Stray[]> {
  const waiting = await ctx
    .from('bank_lines')
    .innerJoin('payment_files', 'payment_files.id', 'file_id')
    .select(['bank_lines.id', 'imported_at'])
    .where(mayBeWaiting(ctx))
    .where(lineState, '=', BankLineState.waiting)
    .execute();
  const unseen = waiting.filter(({ id }) => !known.has(id));
  for (const batch of chunks(unseen, BATCH_SIZE)) {
    const importedOn = new Map(batch.map(({ id, imported_at }) => [id, dateInJapan(imported_at)]));
    const lines = await loadLines(ctx, [...importedOn.keys()]);
    const cluesOf = await loadClues(ctx, lines, 'suggest');
    for (const line of lines) {
      const { id, booked_on, payer_name, unmatched } = line;
      const named = namedBy(cluesOf(line));
      const isExplained = isRemittance(payer_name) || named.some(({ debts }) => debts.length > 0);
      known.set(id, {
        words: `振込（${formatShortDate(booked_on)} ${payer_name} ${formatYen(unmatched)}）が消込待ちです`,
        payerIds: unique(named.map(({ payer_id }) => payer_id)),
        nameless: isExplained
          ? null
          : { amount: unmatched, until: addDays(present(importedOn.get(id)), NAMELESS_DAYS) },
      });
    }
  }
  return waiting.map(({ id }) => present(known.get(id)));
}

async function strayStorePayments(ctx: Context): Promise<Stray[]> {
  // From those never posted and from reversals, which stay few while payments pile up for years.
  const mayWait = sql<boolean>`id in (
    select id from store_payments where payment_id is null
    union select store_payments.id from ledger_entries join store_payments on payment_id = reverses_id
    where reverses_id is not null)`;
  const waiting = await ctx
    .from('store_payments')
    .select(['barcode', 'paid_on', 'amount', 'payer_id'])
    .where(mayWait)
    .where(storeStatus, '=', StorePaymentStatus.waiting)
    .execute();
  if (waiting.length === 0) return [];
  const payeeOf = await payeesOf(
    ctx,
    waiting.map(({ barcode }) => barcode),
  );
  return waiting.map(({ barcode, paid_on, amount, payer_id }) => {
    const payerIds = [payer_id, payeeOf(barcode)?.payer_id].flatMap((id) => id ?? []);
    return {
      words: `コンビニ収納（${formatShortDate(paid_on)} ${formatYen(amount)}）が要確認です`,
      payerIds,
      nameless: payerIds.length > 0 ? null : { amount, until: addDays(paid_on, NAMELESS_DAYS) },
    };
  });
}
