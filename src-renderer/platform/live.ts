import { useEffect, useEffectEvent } from 'react';
import type { Topic } from '@shared/protocol/live';
import { followEvents } from './event-stream';

const SHARED = 'hiyori-live';
/** A busy company's changes come faster than anyone can read them. */
const REST_MS = 300;

const listeners = new Set<{ topic: Topic; heard: () => void }>();
let connection: AbortController | undefined;

function tellHere(topics: readonly Topic[]): void {
  for (const { topic, heard } of listeners) if (topics.includes(topic)) heard();
}

/**
 * A browser allows six connections to a server, so one tab holds the stream and tells the others.
 * The tab that is looked at takes it over, because a hidden one may be asleep.
 */
function connect(stop: AbortSignal): void {
  const tabs = new BroadcastChannel(SHARED);
  tabs.addEventListener('message', ({ data }: MessageEvent<Topic[]>) => tellHere(data));
  stop.addEventListener('abort', () => tabs.close());
  function tell(topics: readonly Topic[]): void {
    if (topics.length === 0 || stop.aborted) return;
    tellHere(topics);
    tabs.postMessage(topics);
  }
  // Locks need HTTPS or loopback.
  if (!isSecureContext) return void followEvents(tell, stop);

  let turn = new AbortController();
  function take(steal: boolean): void {
    turn.abort();
    const { signal } = (turn = new AbortController());
    const released = new Promise((resolve) => signal.addEventListener('abort', resolve));
    navigator.locks
      .request(SHARED, steal ? { steal } : { signal }, () =>
        signal.aborted ? undefined : Promise.race([followEvents(tell, signal), released]),
      )
      .catch((error: unknown) => {
        // Only a stolen lock is asked for again. WebKit refuses a page that is being left, and would spin for ever.
        if ((error as DOMException).name === 'AbortError' && !signal.aborted) take(false);
      });
  }
  stop.addEventListener('abort', () => turn.abort());
  document.addEventListener('visibilitychange', () => document.hidden || take(true), { signal: stop });
  take(!document.hidden);
}

function connectIfWanted(): void {
  const wanted = listeners.size > 0;
  if (wanted && !connection) connect((connection = new AbortController()).signal);
  if (wanted) return;
  connection?.abort();
  connection = undefined;
}

/** Reads again whenever the topic changes, and after each reconnection. Reads never overlap. */
export function useLive(topic: Topic | undefined, read: () => unknown): void {
  const readNow = useEffectEvent(read);
  useEffect(() => {
    if (topic === undefined) return;
    let reading = false;
    let again = false;
    const listener = { topic, heard: () => void catchUp() };

    async function catchUp(): Promise<void> {
      again = true;
      if (reading) return;
      reading = true;
      while (again && listeners.has(listener)) {
        again = false;
        // Showing a failure is the reader's own business.
        await Promise.allSettled([readNow()]);
        await new Promise((resolve) => setTimeout(resolve, REST_MS));
      }
      reading = false;
    }

    listeners.add(listener);
    connectIfWanted();
    return () => {
      listeners.delete(listener);
      // The next screen may want it too.
      setTimeout(connectIfWanted);
    };
  }, [topic]);
}
