// One payer's ledger as its payer may know it.
import type { Debt, DebtStanding } from '@shared/api/families/personal-bills';
import { byText, indexBy, present, sum } from '@shared/kit/collections';
import { EntryKind } from '@shared/enums/billing';
import { dateInJapan, type IsoDate } from '@shared/japanese/calendar';
import { isHeadOffice } from '@server/core/actor';
import type { Context } from '@server/core/context';
import { isAnyOf } from '@server/db/bulk';
import type { ContractId, InvoiceId, PayerId } from '@server/db/known';
import type { Row } from '@server/db/schema';
import type { Book, Entry } from '../ledger/book';
import { readBook } from '../ledger/book-store';
import { comingDebitOn, lastDebitFailure } from '../ledger/debit-state';
import { owedFrom } from '../ledger/standing';
import { sql } from 'kysely';
import { takesCards } from '@server/modules/office/company/served-site';
import { chargeFailure, comingChargeOn } from '../ledger/card-state';

export interface Account {
  book: Book;
  /** Earlier contractors, oldest first. A tenure is an index here, and the present one is past the end. */
  former: readonly Pick<Row<'former_contractors'>, 'name' | 'last_entry_id' | 'left_at'>[];
  /** When the bank was asked for each payment that is a debit. */
  requestedAt: ReadonlyMap<number | null, Date>;
  /** The payments that applied a deposit, each with the tenure in which it was taken. */
  deposits: ReadonlyMap<number | null, number>;
  /** The invoices that are settlements. */
  settlements: ReadonlySet<number | null | undefined>;
  /** For what is open, by its entry. */
  debits: ReadonlyMap<number, Partial<Omit<DebtStanding, 'overdue'>>>;
}

/** The caller has found the payer's contract or invoice. */
export async function loadAccount(ctx: Context, payerId: PayerId): Promise<Account> {
  const former = await ctx.db
    .selectFrom('former_contractors')
    .innerJoin('payers', 'payers.contract_id', 'former_contractors.contract_id')
    .select(['name', 'last_entry_id', 'left_at'])
    .where('payers.id', '=', payerId)
    .orderBy('former_contractors.id')
    .execute();
  const cards = await takesCards(ctx, ctx.companyId);
  const debits = await ctx.db
    .selectFrom('open_items')
    .innerJoin('ledger_entries as debt', 'debt.id', 'entry_id')
    .leftJoin('invoices', 'invoices.id', 'debt.invoice_id')
    .select(['entry_id', comingDebitOn().as('debit_on'), lastDebitFailure().as('debit_failure')])
    .select([
      (cards ? comingChargeOn(ctx.today) : sql<null>`null`).as('card_on'),
      chargeFailure.as('card_failure'),
    ])
    .where('open_items.company_id', '=', ctx.companyId)
    .where('open_items.payer_id', '=', payerId)
    .execute();
  const book = await readBook(ctx, payerId);
  const collected = await ctx.db
    .selectFrom('debit_items')
    .innerJoin('debit_requests', 'debit_requests.id', 'request_id')
    .select(['payment_id', 'created_at'])
    .where(isAnyOf('debt_id', former.length > 0 ? book.entries.map(({ id }) => id) : []))
    .execute();
  const applied = await ctx.db
    .selectFrom('deposits')
    .select(['payment_id', 'tenure'])
    .where(
      isAnyOf(
        'payment_id',
        book.entries.map(({ id }) => id),
      ),
    )
    .execute();
  const settlements = await ctx.db
    .selectFrom('invoices')
    .select('id')
    .where('payer_id', '=', payerId)
    .where('settles_id', 'is not', null)
    .execute();
  return {
    book,
    former,
    requestedAt: new Map(collected.map(({ payment_id, created_at }) => [payment_id, created_at])),
    // A named payer is one party for good, and has one tenure.
    deposits: new Map(applied.map(({ payment_id, tenure }) => [payment_id, Math.min(tenure, former.length)])),
    settlements: new Set(settlements.map(({ id }) => id)),
    debits: indexBy(debits, ({ entry_id }) => entry_id),
  };
}

export async function loadAccountOf(ctx: Context, contractId: ContractId): Promise<Account> {
  const payer = ctx.db.selectFrom('payers').select('id').where('contract_id', '=', contractId);
  return loadAccount(ctx, (await payer.executeTakeFirstOrThrow()).id);
}

/** A payment is a former contractor's, however late it is entered, if it was made in their time or from their bank account. */
export function tenureOf({ former, requestedAt, deposits }: Account, { id, kind, entry_on }: Entry): number {
  const requested = requestedAt.get(id);
  const paidBefore = (leftAt: Date): boolean =>
    kind === EntryKind.payment && (requested ? requested <= leftAt : entry_on < dateInJapan(leftAt));
  const index = former.findIndex(
    ({ last_entry_id, left_at }) => id <= last_entry_id || (left_at !== null && paidBefore(left_at)),
  );
  return deposits.get(id) ?? (index < 0 ? former.length : index);
}

export const presentTenure = ({ former }: Account): number => former.length;

/** Only head office may ask about an earlier contractor. */
export function tenureFor({ actor }: Context, account: Account, asked: number | null): number {
  return (isHeadOffice(actor) ? asked : null) ?? presentTenure(account);
}

export interface Paid {
  payment: Entry;
  amount: number;
}

/** The money that now stands against a debt, by date. A payment that was taken back is not among it. */
export function paymentsTo(book: Book, debt: Entry): Paid[] {
  return book
    .settlementsOf(debt)
    .filter(({ other }) => other.kind === EntryKind.payment)
    .map(({ other, amount }) => ({ payment: other, amount }))
    .sort((a, b) => a.payment.id - b.payment.id)
    .sort(byText(({ payment }) => payment.entry_on));
}

/** A write-off is the company's own bookkeeping and forgives nothing, so as on the PDF the amount is still due. */
export function dueOn(book: Book, entry: Entry): number {
  if (entry.amount <= 0) return 0;
  const settlements = book.settlementsOf(entry);
  return (
    entry.remaining +
    sum(settlements, ({ other, amount }) => (other.kind === EntryKind.writeOff ? amount : 0))
  );
}

export function standingOf(
  { book, debits }: Account,
  entry: Entry,
  today: IsoDate,
): DebtStanding & { due: number } {
  const due = dueOn(book, entry);
  const {
    debit_on = null,
    debit_failure = null,
    card_on = null,
    card_failure = null,
    instalment = null,
  } = debits.get(entry.id) ?? {};
  return {
    due,
    debit_on,
    debit_failure,
    card_on,
    card_failure,
    instalment,
    overdue: due > 0 && instalment === null && owedFrom(entry, (debit_on ?? card_on) !== null) < today,
  };
}

export function creditIn({ book }: Account): number {
  return sum(book.entries, ({ remaining }) => Math.max(0, -remaining));
}

/** Oldest first. */
export function debtsIn(account: Account, today: IsoDate): Debt[] {
  return account.book.entries
    .filter(({ kind }) => kind !== EntryKind.reversal)
    .map((entry) => ({
      invoice_id: entry.kind === EntryKind.invoice ? (entry.invoice_id ?? null) : null,
      month: entry.month ?? null,
      settlement: account.settlements.has(entry.invoice_id),
      due_on: entry.due_on ?? null,
      ...standingOf(account, entry, today),
    }))
    .filter(({ due }) => due > 0)
    .sort(byText(({ month }) => month ?? ''));
}

/** Such an invoice bears a name and an address that are not the present contractor's to see. */
export function isOfFormerContractor(account: Account, invoiceId: InvoiceId): boolean {
  return tenureOf(account, present(account.book.entryOfInvoice(invoiceId))) < presentTenure(account);
}
