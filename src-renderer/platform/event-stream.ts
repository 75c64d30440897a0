import { EVENTS_PATH, HEARTBEAT_MS, TOPICS, type Topic } from '@shared/protocol/live';
import { expireSession } from './session';

type Tell = (topics: readonly Topic[]) => void;

const RETRY_MS = { first: 1_000, last: 15_000 };
const SILENCE_MS = 2.5 * HEARTBEAT_MS;

/** Keeps a stream open until told to stop. Each connection starts with every topic, since any may have been missed. */
export async function followEvents(tell: Tell, stop: AbortSignal): Promise<void> {
  let wait = RETRY_MS.first;
  while (!stop.aborted) {
    const connected = await readStream(tell, stop);
    wait = connected ? RETRY_MS.first : Math.min(wait * 1.5, RETRY_MS.last);
    await pause(wait * (1 + Math.random() / 2));
  }
}

/** Not EventSource, which hides the status of a refusal and does not notice a dead line. */
async function readStream(tell: Tell, stop: AbortSignal): Promise<boolean> {
  const line = new AbortController();
  const hangUp = (): void => line.abort();
  stop.addEventListener('abort', hangUp);
  let silence = setTimeout(hangUp, SILENCE_MS);
  let connected = false;
  try {
    const { status, body } = await fetch(EVENTS_PATH, {
      headers: { 'X-Requested-With': 'XMLHttpRequest' },
      cache: 'no-store',
      signal: line.signal,
    });
    if (status === 401) expireSession();
    // The company has been stopped, or now asks for TOTP.
    if (status === 403) tell(['account']);
    if (status !== 200 || !body) return false;
    // Not with the page, since a visitor from the poster has no stream.
    const { createParser } = await import('eventsource-parser');
    connected = true;
    tell(TOPICS);

    const reader = body.pipeThrough(new TextDecoderStream()).getReader();
    const parser = createParser({ onEvent: ({ data }) => tell(TOPICS.filter((topic) => topic === data)) });
    for (let part = await reader.read(); !part.done; part = await reader.read()) {
      clearTimeout(silence);
      silence = setTimeout(hangUp, SILENCE_MS);
      parser.feed(part.value);
    }
  } catch {
    // A lost line is the same as a closed one.
  } finally {
    clearTimeout(silence);
    stop.removeEventListener('abort', hangUp);
    hangUp();
  }
  return connected;
}

/** Ends early when the device finds its network again. */
function pause(ms: number): Promise<void> {
  return new Promise((resolve) => {
    const timer = setTimeout(done, ms);
    addEventListener('online', done);
    function done(): void {
      clearTimeout(timer);
      removeEventListener('online', done);
      resolve();
    }
  });
}
