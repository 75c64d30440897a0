import type { UpdateState } from '@shared/protocol/ipc';
import { olderSide } from '@shared/protocol/version';

/** The part of electron-updater that is used. */
export interface Feed {
  /** Null unless it is newer than this app. */
  newest: () => Promise<string | null>;
  /** Fetches that version, and rejects unless its checksum is right. */
  download: () => Promise<void>;
  /** False once something has cleaned the download away. */
  hasDownload: () => boolean;
  /** Closes the window, which unsaved edits may refuse, and only then installs. */
  restart: () => void;
}

export interface Updates {
  state: () => UpdateState;
  check: () => Promise<void>;
  restart: () => void;
}

/** Fetches a new version in the background, but only one that the server would accept. */
export function openUpdates(
  feed: Feed | null,
  serverVersion: () => string | null,
  onChange: () => void,
): Updates {
  let state: UpdateState = { stage: feed ? 'none' : 'off', version: null };
  let last = Promise.resolve();

  function enter(stage: UpdateState['stage'], version: string | null = null): void {
    state = { stage, version };
    onChange();
  }

  function fits(version: string | null): boolean {
    const server = serverVersion();
    return version !== null && server !== null && olderSide(version, server) === null;
  }
  const isReady = (): boolean =>
    state.stage === 'ready' && fits(state.version) && feed?.hasDownload() === true;

  async function check(): Promise<void> {
    if (!feed || isReady()) return;
    try {
      enter('checking');
      const version = await feed.newest();
      if (!fits(version)) {
        enter(version === null ? 'none' : 'held', version);
        return;
      }
      enter('downloading', version);
      await feed.download();
      enter('ready', version);
    } catch (error) {
      enter((error as { code?: string }).code === 'ERR_CHECKSUM_MISMATCH' ? 'damaged' : 'failed');
    }
  }

  // So that a server which is upgraded during one check gets its own.
  const checkInTurn = (): Promise<void> => (last = last.then(check));

  return {
    state: () => state,
    check: checkInTurn,
    restart() {
      if (isReady()) feed?.restart();
      else void checkInTurn();
    },
  };
}
