// Whether two files tell of one transfer. Each layout writes an account, a number and a name in its own way.
import { isBankWording, plainOf } from './bank-words';
import { nameKeyOf } from './payer-name';

export interface Marks {
  account: string | null;
  /** One for each series that has numbered the line, with spaces between: `101 番号:7`. 照会番号 has no prefix. */
  reference: string | null;
  balance_after: string | null;
}

/** A bank cuts a name short, but not to less than this. */
const SHORTEST_CUT = 8;
const HAN = /\p{Script=Han}/u;

/** From the account's number back to its bank's, as far as the file gave them. */
const numbersOf = (account: string): number[] => (plainOf(account).match(/\d+/g) ?? []).map(Number).reverse();
const branchOf = (account: string): string =>
  plainOf(account).replace(/[^\p{L}]|普通|当座|貯蓄|預金|口座|支店/gu, '');

export function accountsAgree(a: string | null, b: string | null): boolean {
  if (a === null || b === null) return true;
  const theirs = numbersOf(b);
  return (
    numbersOf(a).every((number, at) => number === (theirs[at] ?? number)) &&
    (branchOf(a).includes(branchOf(b)) || branchOf(b).includes(branchOf(a)))
  );
}

function seriesOf(reference: string | null): Map<string, string> {
  return new Map(
    (reference?.split(' ') ?? []).map((each) => {
      const at = each.indexOf(':') + 1;
      return [each.slice(0, at), each.slice(at).replace(/^0+/, '')];
    }),
  );
}

/** Null where no series numbers both. */
export function referencesAgree(a: string | null, b: string | null): boolean | null {
  const theirs = seriesOf(b);
  const shared = [...seriesOf(a)].filter(([series]) => theirs.has(series));
  return shared.length === 0 ? null : shared.every(([series, number]) => theirs.get(series) === number);
}

export const marksAgree = (a: Marks, b: Marks): boolean =>
  accountsAgree(a.account, b.account) &&
  referencesAgree(a.reference, b.reference) !== false &&
  (a.balance_after === null || b.balance_after === null || a.balance_after === b.balance_after);

/** They agree, and in more than what they both leave out. */
export const marksProve = (a: Marks, b: Marks): boolean =>
  marksAgree(a, b) &&
  (referencesAgree(a.reference, b.reference) === true ||
    (a.balance_after !== null && a.balance_after === b.balance_after));

/** All that two files have said of one line. */
export function mergeMarks(a: Marks, b: Marks): Marks {
  const isNewSeries = referencesAgree(a.reference, b.reference) === null;
  return {
    account: a.account ?? b.account,
    reference: isNewSeries ? [a.reference, b.reference].filter(Boolean).join(' ') || null : a.reference,
    balance_after: a.balance_after ?? b.balance_after,
  };
}

/** Empty for a line that names nobody. */
export const senderKeyOf = (name: string): string => (isBankWording(name) ? '' : nameKeyOf(name));

/** Takes two of `senderKeyOf`. */
export function isSameSender(a: string, b: string): boolean {
  const [short, long] = a.length < b.length ? [a, b] : [b, a];
  return short === long || (short.length >= SHORTEST_CUT && long.startsWith(short));
}

/** Nothing in the names says otherwise: one is missing or within the other, or only one is in kanji. */
export const mayBeSameSender = (a: string, b: string): boolean =>
  a.includes(b) || b.includes(a) || HAN.test(a) !== HAN.test(b);
