import { create } from 'zustand';
import { createJSONStorage, persist } from 'zustand/middleware';
import type { ScreenName, View } from '@shared/screens/screens';

/** The corporate or individual view, kept from one visit to the next. */
export const useView = create(
  persist<{ view: View }>(() => ({ view: 'individual' }), { name: 'hiyori.view' }),
);

interface Trail {
  /** The contract that the side menu is about. */
  contractId: number | null;
  /** The last address of each screen, with its page and filters, for 戻る. */
  visited: Partial<Record<ScreenName, string>>;
}

export const NO_TRAIL: Trail = { contractId: null, visited: {} };

/** Where this tab has been. It survives a reload, and ends with the login. */
export const useTrail = create(
  persist<Trail>(() => NO_TRAIL, { name: 'hiyori.trail', storage: createJSONStorage(() => sessionStorage) }),
);
