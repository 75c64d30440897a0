import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { sum } from '@shared/kit/collections';
import { Book } from './book';

const entry_on = '2026-12-01';
const occasion = { entry_on, note: '訂正' };
const invoice = (invoice_id, amount, month = '2026-10') => ({
  kind: 'invoice',
  invoice_id,
  amount,
  month,
  entry_on,
});
const payment = (amount, invoice_id = null) => ({ kind: 'payment', amount: -amount, invoice_id, entry_on });
const remainders = (...entries) => entries.map(({ remaining }) => remaining);

describe("a payer's book", () => {
  it('settles the opening balance first, then the oldest month, and keeps the rest as credit', () => {
    const book = new Book(1, []);
    const november = book.post(invoice(1, 300, '2026-11'));
    const october = book.post(invoice(2, 200));
    const opening = book.post({ kind: 'opening', amount: 100, entry_on });
    book.post(payment(250));
    expect(remainders(opening, october, november)).toEqual([0, 50, 300]);

    book.post(payment(400));
    expect(book.balance).toBe(-50);
    expect(book.post(invoice(3, 80, '2026-12')).remaining).toBe(30);
  });

  it('pays the invoice that is named before an older one', () => {
    const book = new Book(1, []);
    const debts = [book.post(invoice(1, 200)), book.post(invoice(2, 300, '2026-11'))];
    book.post(payment(320, 2));
    expect(remainders(...debts)).toEqual([180, 0]);
  });

  it('opens a debt again when its payment is reversed', () => {
    const book = new Book(1, []);
    const debt = book.post(invoice(1, 200));
    const wrong = book.post(payment(200));
    book.post(payment(30));
    book.reverse(wrong, occasion);
    expect([debt.remaining, book.balance, book.standingAmount(wrong)]).toEqual([170, 170, 0]);
  });

  it('lets money or a credit note after a write-off reverse it, not become credit', () => {
    const book = new Book(1, []);
    const writeOff = book.writeOff(book.post(invoice(1, 1000)), occasion);
    book.post(payment(300));
    book.post(invoice(2, -200, '2026-11'));
    expect([book.balance, book.standingAmount(writeOff)]).toEqual([0, -500]);
    book.post(payment(600));
    expect([book.balance, book.standingAmount(writeOff)]).toEqual([-100, 0]);
  });

  it('carries payments to a replacement, not to another open invoice', () => {
    const book = new Book(1, []);
    const older = book.post(invoice(1, 100, '2026-09'));
    const voided = book.post(invoice(2, 500));
    book.post(payment(300, 2));
    book.replace(voided, invoice(3, 500), occasion);
    expect(remainders(older, voided, book.entryOfInvoice(3))).toEqual([100, 0, 200]);
  });

  it('carries payments to a replacement that goes to another payer', () => {
    const [family, facility] = [new Book(1, []), new Book(2, [])];
    const voided = family.post(invoice(1, 500));
    family.post(payment(300));
    family.replaceIn(facility, voided, invoice(2, 500), occasion);
    expect([family.balance, facility.balance, facility.entryOfInvoice(2).remaining]).toEqual([0, 200, 200]);
  });

  it('stays consistent through any run of operations', () => {
    const step = fc.record({
      action: fc.constantFrom(
        'opening',
        'invoice',
        'payment',
        'refund',
        'writeOff',
        'reverse',
        'replace',
        'move',
      ),
      amount: fc.integer({ min: -300, max: 900 }),
      pick: fc.nat(),
      side: fc.nat(1),
    });
    fc.assert(
      fc.property(fc.array(step, { maxLength: 40, size: 'max' }), (steps) => {
        const books = [new Book(1, []), new Book(2, [])];
        steps.forEach((each, index) => {
          perform(books[each.side], books[1 - each.side], each, index + 1);
          books.forEach(expectConsistent);
        });
        expect(
          sum(
            books.flatMap(({ entries }) => entries),
            ({ kind, amount }) => (kind === 'transfer' ? amount : 0),
          ),
        ).toBe(0);
      }),
      { seed: 2026, numRuns: 200 },
    );
  });
});

function perform(book, other, { action, amount, pick }, id) {
  const choose = (test) => book.entries.filter(test).at(pick % book.entries.filter(test).length);
  const standing = (...kinds) =>
    choose((entry) => kinds.includes(entry.kind) && book.standingAmount(entry) !== 0);
  const [issued, debt, undoable] = [
    standing('invoice'),
    choose(({ remaining }) => remaining > 0),
    standing('payment', 'refund', 'write_off', 'opening'),
  ];

  if (action === 'opening') book.post({ kind: 'opening', amount, entry_on });
  if (action === 'invoice') book.post(invoice(id, amount));
  if (action === 'payment') book.post(payment(Math.abs(amount) + 1, pick % 2 ? issued?.invoice_id : null));
  if (action === 'refund' && book.balance < 0)
    book.post({ kind: 'refund', amount: 1 + (pick % -book.balance), entry_on });
  if (action === 'writeOff' && debt) book.writeOff(debt, occasion);
  if (action === 'reverse' && undoable) book.reverse(undoable, occasion);
  if (action === 'replace' && issued) book.replace(issued, invoice(id, issued.amount), occasion);
  if (action === 'move' && issued) book.replaceIn(other, issued, invoice(id, issued.amount), occasion);
}

function expectConsistent({ entries, allocated, balance }) {
  expect(balance).toBe(sum(entries, ({ amount }) => amount));
  expect(
    entries.some(({ remaining }) => remaining > 0) && entries.some(({ remaining }) => remaining < 0),
  ).toBe(false);
  const faulty = entries.filter(({ id, kind, amount, remaining }) => {
    const settled = sum(allocated, (row) => (row.debit_id === id || row.credit_id === id ? row.amount : 0));
    const neverOpen = kind === 'write_off' || kind === 'reversal';
    return (
      settled < 0 ||
      settled > Math.abs(amount) ||
      Math.abs(remaining) !== Math.abs(amount) - settled ||
      (neverOpen && remaining !== 0)
    );
  });
  expect(faulty).toEqual([]);
}
