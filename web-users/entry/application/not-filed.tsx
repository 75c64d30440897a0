import type { ReactElement } from 'react';
import { create } from 'zustand';
import { Note } from '../../ui/note';

/** Why the final screen was refused. It outlives that screen, which another tab may have taken away. */
export const useNotFiled = create<{ why: string | null }>(() => ({ why: null }));

export function NotFiled(): ReactElement | null {
  const { why } = useNotFiled();
  return why === null ? null : <Note severity="error">{why}</Note>;
}
