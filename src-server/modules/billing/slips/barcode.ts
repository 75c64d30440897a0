// The 44 digits of a convenience-store slip. They say all that a notice needs, so no slip is stored.
// The split of the free area into 5 and 16 digits is the one that three agents use.
import { createHash } from 'node:crypto';
import { sum } from '@shared/kit/collections';
import type { IsoDate } from '@shared/japanese/calendar';

export interface AgentCodes {
  issuer_code: string;
  client_code: string;
}

/** What a slip pays: one invoice, or whatever a payer owes, oldest first. */
export interface SlipTarget {
  kind: 'invoice' | 'payer';
  /** The invoice's number, or the payer's id. */
  number: number;
}

export interface BarcodeFields {
  target: SlipTarget;
  reissues: number;
  valid_until: IsoDate | null;
  needs_stamp: boolean;
  amount: number;
}

const KIND_DIGITS = { invoice: '1', payer: '2' };

const padded = (value: number, width: number): string => String(value).padStart(width, '0');

/** The last five digits follow from the rest, so that a slip from an earlier system is not taken for ours. */
function keyOf({ kind, number }: SlipTarget): string {
  const head = KIND_DIGITS[kind] + padded(number, 10);
  return head + padded(createHash('sha256').update(head).digest().readUInt32BE() % 100_000, 5);
}

export function checkDigitOf(digits: string): string {
  const weighted = Array.from(digits, (digit, index) => Number(digit) * (index % 2 === 0 ? 3 : 1));
  return String((10 - (sum(weighted, (value) => value) % 10)) % 10);
}

export function barcodeOf(
  codes: AgentCodes,
  { target, reissues, valid_until, needs_stamp, amount }: BarcodeFields,
): string {
  const digits = [
    `91${codes.issuer_code}${codes.client_code}${keyOf(target)}`,
    Math.min(reissues, 9),
    valid_until?.slice(2).replaceAll('-', '') ?? '999999',
    Number(needs_stamp),
    padded(amount, 6),
  ].join('');
  return digits + checkDigitOf(digits);
}

export const isBarcode = (text: string): boolean =>
  /^91\d{42}$/.test(text) && checkDigitOf(text.slice(0, 43)) === text[43];

export const amountIn = (barcode: string): number => Number(barcode.slice(37, 43));

/** Null for a slip that this company did not print. */
export function targetIn(barcode: string, { issuer_code, client_code }: AgentCodes): SlipTarget | null {
  const target = {
    kind: barcode[13] === KIND_DIGITS.invoice ? 'invoice' : 'payer',
    number: Number(barcode.slice(14, 24)),
  } as const;
  return barcode.slice(2, 29) === issuer_code + client_code + keyOf(target) ? target : null;
}

/** The two lines printed under the bars. */
export function readableLines(barcode: string): [string, string] {
  const part = (from: number, to: number): string => barcode.slice(from, to);
  return [
    `(91)${part(2, 8)}-${part(8, 30)}`,
    `${part(30, 36)}-${part(36, 37)}-${part(37, 43)}-${part(43, 44)}`,
  ];
}
