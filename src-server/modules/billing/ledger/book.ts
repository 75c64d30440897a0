import { byText, present, sum } from '@shared/kit/collections';
import { EntryKind, type PaymentType } from '@shared/enums/billing';
import type { IsoDate, Month } from '@shared/japanese/calendar';
import type { ContractId, InvoiceId, PayerId } from '@server/db/known';

/** A new ledger entry. A positive amount is a debt, a negative one a credit. */
export interface Posting {
  kind: EntryKind;
  amount: number;
  entry_on: IsoDate;
  due_on?: IsoDate | null;
  /** An invoice's own id, or the invoice that a payment or write-off names. */
  invoice_id?: InvoiceId | null;
  /** An invoice's month, which is its age even when it has been reissued. */
  month?: Month | null;
  /** The invoice replaces a void one. */
  reissues?: boolean;
  reverses_id?: number | null;
  /** The payment that a fee was taken off. */
  fee_of_id?: number | null;
  method?: PaymentType | null;
  payment_no?: string | null;
  contract_id?: ContractId | null;
  note?: string | null;
}

/** What a payment is for, besides the invoice that it names. Neither is stored. */
export interface Earmark {
  /** The debt that it was collected for, which need not be an invoice. */
  debt_id?: number | null;
  /** The debts that a reminder asked for. */
  listed?: readonly string[];
  /** They are a plan's, and this is none of its instalments. */
  off_plan?: boolean;
}

export interface Entry extends Posting {
  id: number;
  /** What is not yet settled, with the sign of the amount. */
  remaining: number;
  /** A stored invoice's, from `debtKeyOf`. */
  key?: string | null;
  /** It is given as the entry is saved. */
  booked_on?: IsoDate;
}

export interface Allocation {
  debit_id: number;
  credit_id: number;
  amount: number;
}

/** When and why an entry is taken back. */
export type Occasion = Pick<Posting, 'entry_on' | 'note'>;

/** Above every stored id, so that new entries sort last. Saving replaces them. */
const FIRST_DRAFT_ID = 2 ** 31;

/** Debt that was given up. No money stands behind it, so it can never become credit. */
const isWaiver = ({ kind }: Entry): boolean => kind === EntryKind.writeOff || kind === EntryKind.fee;

/** As a reminder names a debt. It stays the same when an invoice is reissued. */
const debtKey = ({ key, month, id }: Entry): string => key ?? month ?? String(id);

const oldestFirst = byText<Entry>(
  ({ kind, month, entry_on, id }) =>
    `${kind === EntryKind.opening ? '0' : (month ?? entry_on)} ${String(id).padStart(10, '0')}`,
);

/**
 * One payer's ledger, in memory. It only ever adds entries and allocations, and after each
 * operation no debt is open while there is credit to settle it.
 */
export class Book {
  readonly added: Entry[] = [];
  readonly allocated: Allocation[] = [];
  readonly entries: Entry[];

  constructor(
    readonly payerId: PayerId,
    stored: readonly Entry[],
    private readonly storedAllocations: readonly Allocation[] = [],
  ) {
    this.entries = stored.map((entry) => ({ ...entry }));
  }

  get balance(): number {
    return sum(this.entries, ({ remaining }) => remaining);
  }

  entry(id: number): Entry {
    return present(
      this.entries.find((entry) => entry.id === id),
      'an entry of this book',
    );
  }

  entryOfInvoice(invoiceId: number | null | undefined): Entry | undefined {
    return this.entries.find(
      ({ kind, invoice_id }) => kind === EntryKind.invoice && invoice_id === invoiceId,
    );
  }

  /** What is left of an entry once its reversals are taken off. */
  standingAmount(entry: Entry): number {
    return (
      entry.amount + sum(this.entries, ({ reverses_id, amount }) => (reverses_id === entry.id ? amount : 0))
    );
  }

  /** Posts an opening balance, an invoice, a payment or a refund. */
  post({ debt_id, listed = [], off_plan, ...posting }: Posting & Earmark): Entry {
    const entry = this.add(posting);
    if (entry.amount < 0) {
      const named =
        this.entries.find(({ id }) => id === debt_id) ??
        (entry.kind === EntryKind.payment ? this.entryOfInvoice(entry.invoice_id) : undefined);
      if (named) this.allocateAll(named, entry);
      this.recoverWriteOffs(entry, (debt) => debt === named);
      const asked = this.entries.filter((debt) => debt.remaining > 0 && listed.includes(debtKey(debt)));
      // A family on a plan still pays its newer invoices, and must not be reminded of those.
      const newer = this.entries.find((debt) => debt.remaining === -entry.remaining && !asked.includes(debt));
      if (off_plan && newer) this.allocateAll(newer, entry);
      for (const debt of asked.sort(oldestFirst)) this.allocateAll(debt, entry);
      if (this.paysExactly(entry)) this.settle();
      // Where only a part was given up, the rest is still asked for, and paying it must clear it.
      this.recoverWriteOffs(entry, (debt) => debt.remaining === 0 && !asked.includes(debt));
      this.settle();
      this.recoverWriteOffs(entry, () => true);
    }
    this.settle();
    return entry;
  }

  /** Gives up what is left of one debt, or part of that. */
  writeOff(debt: Entry, occasion: Occasion, amount = debt.remaining): Entry {
    const entry = this.add({
      ...occasion,
      kind: EntryKind.writeOff,
      amount: -amount,
      invoice_id: debt.invoice_id,
    });
    this.allocateAll(debt, entry);
    return entry;
  }

  /** Settles what a payment left of a debt as a transfer fee that we bear. */
  bearFee(debt: Entry, payment: Entry): Entry {
    const entry = this.add({
      kind: EntryKind.fee,
      amount: -debt.remaining,
      entry_on: payment.entry_on,
      invoice_id: debt.invoice_id,
      fee_of_id: payment.id,
    });
    this.allocateAll(debt, entry);
    return entry;
  }

  /** A payment takes its fee with it. */
  reverse(entry: Entry, occasion: Occasion): Entry {
    for (const fee of this.entries.filter(({ fee_of_id }) => fee_of_id === entry.id)) {
      this.release(fee);
      if (fee.remaining !== 0) this.cancel(fee, occasion);
    }
    for (const { other, amount } of this.release(entry)) this.dropWaiver(other, amount, occasion);
    const reversal = this.cancel(entry, occasion);
    this.settle();
    return reversal;
  }

  /** Voids an invoice and posts its replacement, which takes over all that had settled it. */
  replace(voided: Entry, replacement: Posting, occasion: Occasion): void {
    const settlements = this.release(voided);
    this.cancel(voided, occasion);
    const entry = this.add(replacement);
    for (const { other, amount } of settlements) this.match(entry, other, amount);
  }

  /** As `replace`, for a replacement in another payer's book. What was paid follows it as a transfer. */
  replaceIn(book: Book, voided: Entry, replacement: Posting, occasion: Occasion): void {
    const settlements = this.release(voided);
    this.cancel(voided, occasion);
    // That one payer could not pay says nothing of the other, so a write-off or a fee stays behind.
    for (const { other, amount } of settlements) this.dropWaiver(other, amount, occasion);

    const paid = settlements.filter(({ other }) => other.amount < 0 && !isWaiver(other));
    const total = sum(paid, ({ amount }) => amount);
    if (total > 0) {
      const transfer = { ...occasion, kind: EntryKind.transfer };
      const out = this.add({ ...transfer, amount: total });
      for (const { other, amount } of paid) this.match(out, other, amount);
      book.allocateAll(book.add(replacement), book.add({ ...transfer, amount: -total }));
      book.settle();
    } else {
      book.post(replacement);
    }
    this.settle();
  }

  /** The transfer that took a void invoice's money to another payer. `replaceIn` adds it next after the reversals. */
  transferFrom(voided: Entry): Entry | undefined {
    const reversal = this.entries.find(({ reverses_id }) => reverses_id === voided.id);
    const next = this.entries
      .filter(
        ({ id, reverses_id }) =>
          id > (reversal?.id ?? Infinity) && !(reverses_id && isWaiver(this.entry(reverses_id))),
      )
      .sort((a, b) => a.id - b.id)[0];
    return next?.kind === EntryKind.transfer && next.amount > 0 ? next : undefined;
  }

  /** Whether what is left of a payment is just what one open debt, or all of them, ask for. */
  private paysExactly({ kind, remaining }: Entry): boolean {
    const open = this.entries.map((debt) => debt.remaining).filter((amount) => amount > 0);
    return kind === EntryKind.payment && [...open, sum(open, Number)].includes(-remaining);
  }

  private add(posting: Posting): Entry {
    const entry = { ...posting, id: FIRST_DRAFT_ID + this.added.length, remaining: posting.amount };
    this.entries.push(entry);
    this.added.push(entry);
    return entry;
  }

  /** Sets a debt and a credit, given in either order, against each other. A negative amount undoes that. */
  private match(a: Entry, b: Entry, amount: number): void {
    if (amount === 0) return;
    const [debit, credit] = a.amount > 0 ? [a, b] : [b, a];
    debit.remaining -= amount;
    credit.remaining += amount;
    this.allocated.push({ debit_id: debit.id, credit_id: credit.id, amount });
  }

  private allocateAll(debit: Entry, credit: Entry): void {
    this.match(debit, credit, Math.max(0, Math.min(debit.remaining, -credit.remaining)));
  }

  /** Sets all credit against the oldest debts. */
  settle(): void {
    const credits = this.entries.filter(({ remaining }) => remaining < 0);
    if (credits.length === 0) return;
    const debts = this.entries.filter(({ remaining }) => remaining > 0).sort(oldestFirst);
    for (const credit of credits.sort(oldestFirst)) for (const debt of debts) this.allocateAll(debt, credit);
  }

  /** The entries now set against this one, apart from its own reversals. */
  settlementsOf({ id }: Entry): { other: Entry; amount: number }[] {
    const net = new Map<number, number>();
    for (const { debit_id, credit_id, amount } of [...this.storedAllocations, ...this.allocated]) {
      const otherId = debit_id === id ? credit_id : credit_id === id ? debit_id : null;
      if (otherId !== null) net.set(otherId, (net.get(otherId) ?? 0) + amount);
    }
    return Array.from(net, ([otherId, amount]) => ({ other: this.entry(otherId), amount })).filter(
      ({ other, amount }) => amount !== 0 && other.reverses_id !== id,
    );
  }

  private release(entry: Entry): { other: Entry; amount: number }[] {
    const settlements = this.settlementsOf(entry);
    for (const { other, amount } of settlements) this.match(entry, other, -amount);
    return settlements;
  }

  /** Adds the reversal of what is open of an entry, or of part of that. The two settle each other. */
  private cancel(entry: Entry, occasion: Occasion, amount = 0 - entry.remaining): Entry {
    const reversal = this.add({
      ...occasion,
      kind: EntryKind.reversal,
      amount,
      reverses_id: entry.id,
      invoice_id: entry.invoice_id,
    });
    this.match(entry, reversal, Math.abs(amount));
    return reversal;
  }

  /** A write-off or a fee parted from its debt must not be left to count as credit. */
  private dropWaiver(entry: Entry, amount: number, occasion: Occasion): void {
    if (isWaiver(entry)) this.cancel(entry, occasion, amount);
  }

  /** A credit that arrives after a write-off takes its place, as far as it reaches. */
  private recoverWriteOffs(credit: Entry, isWanted: (debt: Entry) => boolean): void {
    const given = this.entries
      .filter(({ kind }) => kind === EntryKind.writeOff)
      .flatMap((writeOff) =>
        this.settlementsOf(writeOff).map(({ other, amount }) => ({ writeOff, debt: other, amount })),
      )
      .filter(({ debt }) => isWanted(debt))
      .sort((a, b) => oldestFirst(a.debt, b.debt));

    for (const { writeOff, debt, amount } of given) {
      const recovered = Math.min(amount, -credit.remaining);
      if (recovered === 0) return;
      this.match(debt, writeOff, -recovered);
      this.cancel(writeOff, { entry_on: credit.entry_on, note: '貸倒後の回収' }, recovered);
      this.match(debt, credit, recovered);
    }
  }
}
