// A book that is to be written holds its payer, so nothing changes between loading and saving.
import { sql } from 'kysely';
import { groupBy, present, sum, unique } from '@shared/kit/collections';
import { EntryKind } from '@shared/enums/billing';
import type { Context } from '@server/core/context';
import { insertMany, isAnyOf, reserveIds } from '@server/db/bulk';
import type { PayerId } from '@server/db/known';
import type { Db, NewRow } from '@server/db/schema';
import { holdPayers } from '@server/core/locks';
import { Book, type Earmark, type Entry, type Posting } from './book';
import { loadReminded } from './reminded';
import { owedFrom, withDebitOut } from './standing';
import { debtKeyOf } from './debt-key';
import { bookEntry, loadReleases, lockedThrough, monthsOfAllocations } from './booking';

type Writer = Pick<Context, 'db' | 'companyId'>;

const payerOf = ({ payer_id }: { payer_id: PayerId }): PayerId => payer_id;

async function loadEntries(
  { db, companyId }: Writer,
  payerIds: readonly PayerId[],
  part: 'open' | 'all',
): Promise<(Entry & { payer_id: PayerId })[]> {
  if (payerIds.length === 0) return [];
  return db
    .selectFrom('ledger_entries')
    .leftJoin('open_items', 'open_items.entry_id', 'ledger_entries.id')
    .selectAll('ledger_entries')
    .select([
      sql<number>`coalesce(open_items.remaining, 0)`.as('remaining'),
      sql<
        string | null
      >`(select month from invoices where id = ledger_entries.invoice_id and kind = 'invoice')`.as('month'),
      sql<string | null>`(
        select ${debtKeyOf()} from invoices where id = ledger_entries.invoice_id and kind = 'invoice')`.as(
        'key',
      ),
    ])
    .where('ledger_entries.company_id', '=', companyId)
    .where(isAnyOf(part === 'open' ? 'open_items.payer_id' : 'ledger_entries.payer_id', payerIds))
    .orderBy('ledger_entries.id')
    .execute();
}

async function loadBooks(
  ctx: Writer,
  payerIds: readonly PayerId[],
  withHistory: readonly PayerId[],
): Promise<Map<number, Book>> {
  const whole = new Set(withHistory);
  const open = await loadEntries(
    ctx,
    payerIds.filter((id) => !whole.has(id)),
    'open',
  );
  const entries = groupBy([...open, ...(await loadEntries(ctx, withHistory, 'all'))], payerOf);
  const allocations = groupBy(
    whole.size === 0
      ? []
      : await ctx.db
          .selectFrom('allocations')
          .selectAll()
          .where(isAnyOf('payer_id', withHistory))
          .orderBy('id')
          .execute(),
    payerOf,
  );
  return new Map(payerIds.map((id) => [id, new Book(id, entries.get(id) ?? [], allocations.get(id))]));
}

export async function readBook(ctx: Writer, payerId: PayerId): Promise<Book> {
  return present((await loadBooks(ctx, [payerId], [payerId])).get(payerId));
}

/** For writing. It has the payer's whole history, which taking anything back needs. */
export async function loadBook(ctx: Writer, payerId: PayerId): Promise<Book> {
  await holdPayers(ctx, [payerId]);
  return readBook(ctx, payerId);
}

/** Sets credit against debts that were stored without their books. The caller holds the company's books. */
export async function settleCredits(ctx: Writer): Promise<void> {
  const { rows } = await sql<{ payer_id: PayerId }>`
    select distinct payer_id from open_items credit
    where company_id = ${ctx.companyId} and remaining < 0
      and (select max(remaining) from open_items where payer_id = credit.payer_id) > 0
    order by payer_id`.execute(ctx.db);
  const books = [...(await loadBooks(ctx, rows.map(payerOf), [])).values()];
  for (const book of books) book.settle();
  await saveBooks(ctx, books);
}

/** Posts entries to any number of payers, in the order given, and returns their ids. */
export async function postAll(
  ctx: Writer,
  postings: readonly (Posting & Pick<Earmark, 'debt_id'> & { payer_id: PayerId })[],
): Promise<number[]> {
  const payerIds = unique(postings.map(payerOf));
  await holdPayers(ctx, payerIds);
  // Open items are enough, unless a credit may have to reverse a write-off.
  const credited = postings.filter(({ amount }) => amount < 0).map(payerOf);
  const books = await loadBooks(ctx, payerIds, await withWriteOffs(ctx.db, credited));
  const isPayment = ({ kind }: Posting): boolean => kind === EntryKind.payment;
  const reminded = await loadReminded(ctx.db, postings.filter(isPayment).map(payerOf));
  const entries = postings.map((posting) => {
    const earmark = isPayment(posting) ? reminded(posting.payer_id, posting) : {};
    return present(books.get(posting.payer_id)).post({ ...posting, ...earmark });
  });
  await saveBooks(ctx, [...books.values()]);
  return entries.map(({ id }) => id);
}

async function withWriteOffs(db: Db, payerIds: readonly PayerId[]): Promise<PayerId[]> {
  if (payerIds.length === 0) return [];
  const rows = await db
    .selectFrom('ledger_entries')
    .select('payer_id')
    .distinct()
    .where('kind', '=', sql.lit(EntryKind.writeOff))
    .where(isAnyOf('payer_id', payerIds))
    .execute();
  return rows.map(payerOf);
}

/** Stores what the books gained. Each added entry then has its real id. */
export async function saveBooks(
  { db, companyId: company_id }: Writer,
  books: readonly Book[],
): Promise<void> {
  const freshIds = (
    await reserveIds(
      db,
      'ledger_entries',
      sum(books, ({ added }) => added.length),
    )
  ).values();
  const entries: NewRow<'ledger_entries'>[] = [];
  const allocations: NewRow<'allocations'>[] = [];
  const openItems: NewRow<'open_items'>[] = [];
  const outdated: number[] = [];
  const debited = await withDebitOut(
    db,
    books.flatMap(({ allocated, added }) =>
      allocated.map(({ debit_id }) => debit_id).filter((id) => id < (added[0]?.id ?? Infinity)),
    ),
  );

  const locked = books.some(({ added, allocated }) => added.length + allocated.length > 0)
    ? await lockedThrough({ db, companyId: company_id })
    : null;
  const releases = await loadReleases(db, books);

  for (const book of books) {
    const payer_id = book.payerId;
    for (const entry of book.added) entry.booked_on = bookEntry(book, entry, locked);
    const months = monthsOfAllocations(book, releases, locked);
    const reversedKinds = new Map(
      book.added.map((entry) => [entry, entry.reverses_id ? book.entry(entry.reverses_id).kind : null]),
    );
    const realIds = new Map(book.added.map(({ id }) => [id, present(freshIds.next().value)]));
    const real = (id: number): number => realIds.get(id) ?? id;
    const touched = new Set(book.allocated.flatMap(({ debit_id, credit_id }) => [debit_id, credit_id]));

    for (const [index, { debit_id, credit_id, amount }] of book.allocated.entries()) {
      allocations.push({
        company_id,
        payer_id,
        debit_id: real(debit_id),
        credit_id: real(credit_id),
        amount,
        month: present(months[index]),
      });
    }
    for (const entry of book.entries) {
      const isNew = realIds.has(entry.id);
      if (!isNew && !touched.has(entry.id)) continue;
      entry.id = real(entry.id);
      const { remaining, month, key, reissues, booked_on, reverses_id, fee_of_id, ...row } = entry;
      const links = {
        reverses_id: reverses_id ? real(reverses_id) : null,
        fee_of_id: fee_of_id ? real(fee_of_id) : null,
        reversed_kind: reversedKinds.get(entry) ?? null,
        booked_on: present(booked_on),
      };
      if (isNew) entries.push({ company_id, payer_id, ...row, ...links });
      else outdated.push(entry.id);
      const owed_from = owedFrom(entry, debited.has(entry.id));
      if (remaining !== 0) openItems.push({ company_id, payer_id, entry_id: entry.id, remaining, owed_from });
    }
  }

  await insertMany(db, 'ledger_entries', entries);
  await insertMany(db, 'allocations', allocations);
  if (outdated.length > 0) await db.deleteFrom('open_items').where(isAnyOf('entry_id', outdated)).execute();
  await insertMany(db, 'open_items', openItems);
}
