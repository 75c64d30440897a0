import { useEffect, useEffectEvent, useState } from 'react';
import { getMessages, type Message } from '@shared/api/messages/chat';
import { indexBy } from '@shared/kit/collections';
import { call } from '../../platform/api';
import { ApiError } from '../../platform/api-error';
import { useConnection } from '../../platform/connection';
import { useLive } from '../../platform/live';

interface Held {
  /** A run of numbers with no gap. Null until the first answer. */
  messages: readonly Message[] | null;
  we_read: number;
  they_read: number;
  failure: unknown;
}

export interface History extends Held {
  catchUp: () => Promise<void>;
  readOlder: () => Promise<void>;
}

const NOTHING: Held = { messages: null, we_read: 0, they_read: 0, failure: null };

/** Reads take turns and each starts from what is held, so no order of events can leave a gap. */
function readerOf(id: number, show: (held: Held) => void): Pick<History, 'catchUp' | 'readOlder'> {
  let held = NOTHING;
  let turn = Promise.resolve();

  async function read(range: { after?: number; before?: number }, background: boolean): Promise<number> {
    const { data } = await call(getMessages, { id, ...range }, { quiet: true, background });
    const all = indexBy([...(held.messages ?? []), ...data.messages], ({ number }) => number);
    held = { ...data, messages: [...all.values()].sort((a, b) => a.number - b.number), failure: null };
    show(held);
    return data.last_number;
  }
  function inTurn(work: () => Promise<unknown>): Promise<void> {
    turn = turn.then(work).then(
      () => undefined,
      (failure: unknown) => {
        // After a ward move or a change of contractor, what was read must not stay on screen.
        held = { ...(failure instanceof ApiError && failure.status === 404 ? NOTHING : held), failure };
        show(held);
      },
    );
    return turn;
  }
  const lastHeld = (): number => held.messages?.at(-1)?.number ?? 0;

  return {
    catchUp: () =>
      inTurn(async () => {
        let last = await (held.messages ? read({ after: lastHeld() }, true) : read({}, false));
        while (lastHeld() < last) last = await read({ after: lastHeld() }, true);
      }),
    readOlder: () =>
      inTurn(async () => {
        const first = held.messages?.[0]?.number ?? 1;
        if (first > 1) await read({ before: first }, false);
      }),
  };
}

/** The messages of one thread, kept up to date. The component that uses it is keyed by the thread. */
export function useHistory(id: number): History {
  const [held, setHeld] = useState(NOTHING);
  const [reader] = useState(() => readerOf(id, setHeld));
  const start = useEffectEvent(reader.catchUp);
  useEffect(() => void start(), []);
  useLive('chat', reader.catchUp);
  // The stream can outlast a short loss of signal, and then no event repeats the read that failed.
  useEffect(
    () => useConnection.subscribe((now, before) => before.offline && !now.offline && void reader.catchUp()),
    [reader],
  );
  return { ...held, ...reader };
}
