/** The result of reading what a person typed. A notice reports a repair that they may want to check. */
export type Parsed<T> = { ok: true; value: T; notice?: string } | { ok: false; error: string };

export function accept<T>(value: T, notice?: string): Parsed<T> {
  return notice === undefined ? { ok: true, value } : { ok: true, value, notice };
}

export function refuse(error: string): Parsed<never> {
  return { ok: false, error };
}
