import type { CommissionLine } from '@shared/api/billing/statements';
import { Rounding } from '@shared/enums/billing';

type Fraction = readonly [numerator: bigint, denominator: bigint];

function fractionOf(line: CommissionLine): Fraction {
  if (line.kind === 'per_day') return [BigInt(line.days) * BigInt(line.yen_per_day), 1n];
  return [
    BigInt(line.sales) * BigInt(line.basis_points),
    BigInt(100 + (line.includes_tax ? line.tax_rate : 0)) * 100n,
  ];
}

/** The lines are added exactly and rounded once, by magnitude. `scale` 100 gives hundredths of a yen. */
export function commissionOf(lines: readonly CommissionLine[], rounding: Rounding, scale = 1n): number {
  const [numerator, denominator] = lines
    .map(fractionOf)
    .reduce<Fraction>(([a, b], [c, d]) => [a * d + c * b, b * d], [0n, 1n]);
  const magnitude = (numerator < 0n ? -numerator : numerator) * scale;
  const remainder = magnitude % denominator;
  const roundsUp =
    rounding === Rounding.up ? remainder > 0n : rounding === Rounding.halfUp && remainder * 2n >= denominator;
  const rounded = magnitude / denominator + (roundsUp ? 1n : 0n);
  return Number(numerator < 0n ? -rounded : rounded);
}
