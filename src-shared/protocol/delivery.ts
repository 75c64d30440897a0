/** What became of a file that was sent to a printer or a folder. */
export interface Delivery {
  /** `none` is certain that nothing came out. With `unknown`, only the person can tell. */
  result: 'done' | 'none' | 'unknown';
  /** In words fit to show. Null if nothing went wrong, as when the person cancelled. */
  problem: string | null;
}

export const DELIVERED: Delivery = { result: 'done', problem: null };

export const undelivered = (problem: string | null): Delivery => ({ result: 'none', problem });

/** The name itself, or else the first of `name (2).pdf`, `name (3).pdf`… that is free. */
export async function freeName(name: string, isTaken: (name: string) => Promise<boolean>): Promise<string> {
  let free = name;
  for (let copy = 2; await isTaken(free); copy++) free = name.replace(/(\.\w+)?$/, ` (${copy})$1`);
  return free;
}
