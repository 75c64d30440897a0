import { useState } from 'react';

/** The stay whose sheet is open, as last read. It stays open if a colleague's entry takes it off the screen. */
export function useOpenStay<S extends { id: number }>(
  stays: readonly S[],
): [S | null, (stay: S | null) => void] {
  const [opened, open] = useState<S | null>(null);
  return [stays.find(({ id }) => id === opened?.id) ?? opened, open];
}
