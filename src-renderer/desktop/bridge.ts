import { present } from '@shared/collections';
import type { Bridge, DesktopState } from '@shared/ipc';

export const SERVER_SCREEN = '/server';

export const bridge = (window as unknown as { hiyori: Bridge }).hiyori;

let state: DesktopState | undefined;

export async function loadState(): Promise<DesktopState> {
  state = await bridge.getState();
  return state;
}

/** As last loaded. The entry point loads it before anything renders. */
export function desktopState(): DesktopState {
  return present(state, "the desktop's state");
}
