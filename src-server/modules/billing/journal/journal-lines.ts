// Each line has one debit and one credit of the same amount, so any part of the journal balances.
import type { TaxTotal } from '@shared/api/masters/tariffs';
import { present } from '@shared/kit/collections';
import { EntryKind, type PaymentType, TaxBasis } from '@shared/enums/billing';
import type { IsoDate } from '@shared/japanese/calendar';
import { TRAITS } from '@shared/rules/payment-traits';

const RECEIVABLE = '売掛金';

export interface JournalLine {
  date: IsoDate;
  slip_no: string;
  debit: string;
  credit: string;
  amount: number;
  tax_class: string | null;
  tax: number | null;
  memo: string;
}

/** A ledger entry. For a reversal, `kind` and `method` are those of the entry that it takes back. */
export interface Booked {
  id: number;
  date: IsoDate;
  kind: EntryKind;
  amount: number;
  voids: boolean;
  method: PaymentType | null;
  memo: string;
  invoice: { tax_basis: TaxBasis; taxes: TaxTotal[]; reduced_rates: number[] } | null;
}

const accountOf = (method: PaymentType | null): string =>
  TRAITS[present(method, 'the method of a payment')].account;

/** A positive amount debits the first account, and a negative one credits it. */
export function between(
  first: string,
  second: string,
  amount: number,
): Pick<JournalLine, 'debit' | 'credit' | 'amount'> {
  return amount < 0
    ? { debit: second, credit: first, amount: -amount }
    : { debit: first, credit: second, amount };
}

export function linesOf({ id, date, kind, amount, voids, method, memo, invoice }: Booked): JournalLine[] {
  const head = { date, slip_no: `L${id}`, memo, tax_class: null, tax: null };
  const against = (account: string): JournalLine[] => [{ ...head, ...between(RECEIVABLE, account, amount) }];
  switch (kind) {
    // The earlier system's books have the first. The second moves between two payers, and nets to nothing.
    case EntryKind.opening:
    case EntryKind.transfer:
      return [];
    case EntryKind.payment:
    case EntryKind.refund:
      return against(accountOf(method));
    case EntryKind.writeOff:
      return against('貸倒損失');
    case EntryKind.fee:
      return against('支払手数料');
    case EntryKind.invoice:
    case EntryKind.reversal:
      if (!invoice) throw new Error(`Ledger entry ${id} names no invoice`);
      return invoice.taxes.flatMap(({ rate, subtotal, tax }) => {
        const withTax = subtotal + (invoice.tax_basis === TaxBasis.inclusive ? 0 : tax);
        const tax_class =
          rate === 0
            ? '非課税売上'
            : `課税売上${invoice.reduced_rates.includes(rate) ? '（軽）' : ''}${rate}%`;
        const line = between(RECEIVABLE, '売上高', voids ? -withTax : withTax);
        return withTax === 0 ? [] : { ...head, ...line, tax_class, tax: Math.abs(tax) };
      });
  }
}
