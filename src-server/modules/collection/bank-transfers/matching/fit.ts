import { present, sum, unique } from '@shared/kit/collections';
import { formatYen } from '@shared/japanese/format';
import { creditPart, type Debt, type Part, type Payer } from './load-payers';

/** Combinations are tried among this many of the oldest debts. */
const MOST_COMBINED = 10;

export interface Fit {
  /** `plain` is all the debts or one of them, with no other payer's just as good. */
  kind: 'plain' | 'exact' | 'fee' | 'loose';
  reason: string;
  debts: Debt[];
  parts: Part[];
}

const totalOf = (debts: readonly Debt[]): number => sum(debts, ({ remaining }) => remaining);
const inFull = (debt: Debt): Part => ({ ...debt, amount: debt.remaining, fee: 0 });

/** Fewer debts first, and older before newer. */
function combinationsOf(debts: readonly Debt[]): Debt[][] {
  const some = debts
    .slice(0, MOST_COMBINED)
    .reduce<Debt[][]>((sets, debt) => [...sets, ...sets.map((set) => [...set, debt])], [[]])
    .filter(({ length }) => length > 1);
  return [...debts.map((debt) => [debt]), ...some.sort((a, b) => a.length - b.length), [...debts]];
}

/** The likeliest way that an amount pays some debts. What is over goes to the last, or with none to `payer`. */
export function fit(amount: number, debts: readonly Debt[], payer: Payer, feeCap: number): Fit {
  if (debts.length === 0)
    return {
      kind: 'loose',
      reason: `未入金の請求がなく、${creditPart(payer, amount).debt_label}になります`,
      debts: [],
      parts: [creditPart(payer, amount)],
    };
  const sets = combinationsOf(debts);

  const exact = sets.filter((set) => totalOf(set) === amount);
  if (exact[0]) {
    const [set] = exact;
    const onePayer = unique(exact.flat().map(({ payer_id }) => payer_id)).length === 1;
    return {
      kind: set.length === debts.length || (set.length === 1 && onePayer) ? 'plain' : 'exact',
      reason: set.length === 1 ? '金額が一致' : `${set.length}件の合計と金額が一致`,
      debts: set,
      parts: set.map(inFull),
    };
  }

  const short = sets.find((set) => {
    const fee = totalOf(set) - amount;
    return fee > 0 && fee <= feeCap && fee < present(set.at(-1)).remaining && fee < amount;
  });
  if (short) {
    const fee = totalOf(short) - amount;
    const parts = short.map(inFull);
    const last = present(parts.at(-1));
    Object.assign(last, { amount: last.amount - fee, fee });
    return { kind: 'fee', reason: `差額の${formatYen(fee)}は振込手数料とみられます`, debts: short, parts };
  }

  let left = amount;
  const parts = debts.flatMap((debt, index) => {
    const paid = index === debts.length - 1 ? left : Math.min(left, debt.remaining);
    left -= paid;
    return paid > 0 ? { ...debt, amount: paid, fee: 0 } : [];
  });
  const over = amount - totalOf(debts);
  const reason =
    over > 0
      ? `請求より${formatYen(over)}多い入金`
      : `一部入金（未入金の合計${formatYen(totalOf(debts))}のうち、${formatYen(-over)}残ります）`;
  return { kind: 'loose', reason, debts: debts.slice(0, parts.length), parts };
}
