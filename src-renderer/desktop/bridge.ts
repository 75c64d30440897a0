import { create } from 'zustand';
import { present } from '@shared/kit/collections';
import type { Bridge, DesktopState } from '@shared/protocol/ipc';

export const SERVER_SCREEN = '/server';

export const bridge = (window as unknown as { hiyori: Bridge }).hiyori;

const useLoaded = create<{ state?: DesktopState }>(() => ({}));

export async function loadState(): Promise<DesktopState> {
  const state = await bridge.getState();
  useLoaded.setState({ state });
  return state;
}

/** As last loaded. The entry point loads it before anything renders. */
export function desktopState(): DesktopState {
  return present(useLoaded.getState().state, "the desktop's state");
}

export function useDesktopState(): DesktopState {
  return useLoaded(desktopState);
}
