// What has been typed. It survives a reload and the trip to the SMS app, and ends with the tab.
import { useEffect } from 'react';
import type { FieldValues } from 'react-hook-form';
import { create } from 'zustand';
import { createJSONStorage, persist } from 'zustand/middleware';
import { useSession } from '@renderer/platform/session';
import type { FormState } from '@renderer/ui/form/use-api-form';

const STALE_AFTER_MS = 3 * 3_600_000;

const store = create(
  persist<{ forms: Record<string, FieldValues>; at: number }>(() => ({ forms: {}, at: 0 }), {
    name: 'hiyori.entry',
    storage: createJSONStorage(() => sessionStorage),
  }),
);

export function forgetTyped(): void {
  store.setState({ forms: {}, at: 0 });
}

function forgetIfStale(): void {
  const { at } = store.getState();
  if (at !== 0 && Date.now() - at > STALE_AFTER_MS) forgetTyped();
}
forgetIfStale();
document.addEventListener('visibilitychange', forgetIfStale);
useSession.subscribe(({ state }) => {
  if (state === 'loggedOut') forgetTyped();
});

export function typedIn(key: string): FieldValues | undefined {
  return store.getState().forms[key];
}

export function keep(key: string, values: FieldValues): void {
  store.setState(({ forms }) => ({ forms: { ...forms, [key]: structuredClone(values) }, at: Date.now() }));
}

export function useKeepTyped(key: string, { hook }: FormState): void {
  useEffect(
    () => hook.subscribe({ formState: { values: true }, callback: ({ values }) => keep(key, values) }),
    [key, hook],
  );
}
