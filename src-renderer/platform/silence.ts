import axios from 'axios';
import { HEALTH_PATH, HEALTH_PATIENCE_MS } from '@shared/api/kit/health';

const ASK_AFTER_MS = 10_000;

/**
 * A dead line gives no error, and a plain timeout would cut off a long close. So while a call waits, the server
 * is asked whether it is there, and the signal fires when that too goes unanswered, or when the caller's own does.
 */
export function watchForSilence(cancelled?: AbortSignal): { signal: AbortSignal; stop: () => void } {
  const silence = new AbortController();
  cancelled?.addEventListener('abort', () => silence.abort());
  let timer: ReturnType<typeof setTimeout> | undefined;

  function ask(): void {
    const patience = setTimeout(() => silence.abort(), HEALTH_PATIENCE_MS);
    axios.get(HEALTH_PATH, { validateStatus: null, signal: silence.signal }).then(
      () => {
        clearTimeout(patience);
        if (timer !== undefined) timer = setTimeout(ask, ASK_AFTER_MS);
      },
      () => silence.abort(),
    );
  }
  timer = setTimeout(ask, ASK_AFTER_MS);

  return {
    signal: silence.signal,
    stop() {
      clearTimeout(timer);
      timer = undefined;
    },
  };
}
