import { present } from '@shared/kit/collections';

const MODULUS = 2 ** 31 - 1;

/** Chance that comes out the same on every run (Park and Miller's generator). */
export class Dice {
  constructor(private state: number) {}

  private next(): number {
    this.state = (this.state * 48_271) % MODULUS;
    return this.state / MODULUS;
  }

  /** Both ends are possible. */
  between(min: number, max: number): number {
    return min + Math.floor(this.next() * (max - min + 1));
  }

  percent(chance: number): boolean {
    return this.next() * 100 < chance;
  }

  pick<T>(items: readonly T[]): T {
    return present(items[this.between(0, items.length - 1)]);
  }

  weighted<T>(choices: readonly (readonly [item: T, weight: number])[]): T {
    return this.pick(choices.flatMap(([item, weight]) => Array.from({ length: weight }, () => item)));
  }
}
