import { present } from '@shared/kit/collections';

export async function secondsFor(work: () => Promise<unknown>): Promise<number> {
  const start = performance.now();
  await work();
  return (performance.now() - start) / 1000;
}

export function percentile(values: readonly number[], share: number): number {
  return present(values.toSorted((a, b) => a - b)[Math.ceil(values.length * share) - 1]);
}

export const count = (value: number): string => Math.round(value).toLocaleString('en');
export const seconds = (value: number): string => `${value.toFixed(1)} s`;
export const ms = (value: number): string => `${count(value)} ms`;
export const times = (value: number): string => `${value.toFixed(2)}×`;

/** Prints a figure. One that has a target says whether it holds, and a miss fails the run. */
export function report(figure: string, holds?: boolean): void {
  console.log(`  ${holds === undefined ? '      ' : holds ? 'holds ' : 'MISSED'} ${figure}`);
  if (holds === false) process.exitCode = 1;
}
