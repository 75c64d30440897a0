const STAMP_FROM_YEN = 50_000;

/** Whether a paper receipt needs a revenue stamp. Tax is left out of the test only when the receipt states it. */
export const isStamped = (amount: number, statedTax: number): boolean => amount - statedTax >= STAMP_FROM_YEN;
