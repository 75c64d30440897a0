// What has been typed or sent and is not yet in the thread. It outlives the screen, so changing threads loses nothing.
import { create } from 'zustand';
import { sendMessage } from '@shared/api/messages/chat';
import { call, newIdempotencyKey } from '../../platform/api';
import { ApiError, messageOf } from '../../platform/api-error';
import { useSession } from '../../platform/session';

export interface Outgoing {
  key: string;
  body: string;
  state: 'waiting' | 'sending' | 'failed' | 'stored';
  /** Why it was refused. A lost connection is not named, since it may be back by the time this is read. */
  failure?: string;
}

interface Desk {
  draft: string;
  queue: readonly Outgoing[];
}

const EMPTY: Desk = { draft: '', queue: [] };
const useDesks = create<{ accountId: number | null; desks: Record<number, Desk> }>(() => ({
  accountId: null,
  desks: {},
}));

// It survives an expired login, but is never left for another person.
function followLogin(): void {
  const { state, user } = useSession.getState();
  if (state === 'loggedOut' || (user && user.id !== useDesks.getState().accountId))
    useDesks.setState({ accountId: user?.id ?? null, desks: {} });
}
followLogin();
useSession.subscribe(followLogin);

const hasUnsent = ({ draft, queue }: Desk): boolean =>
  draft.trim() !== '' || queue.some(({ state }) => state !== 'stored');

window.addEventListener('beforeunload', (event) => {
  const desks = Object.values(useDesks.getState().desks);
  if (desks.some(hasUnsent)) event.preventDefault();
});

const deskOf = (id: number): Desk => useDesks.getState().desks[id] ?? EMPTY;

function change(id: number, changes: Partial<Desk>): void {
  useDesks.setState(({ desks }) => ({ desks: { ...desks, [id]: { ...deskOf(id), ...changes } } }));
}

function mark(id: number, key: string, changes: Partial<Outgoing>): void {
  change(id, { queue: deskOf(id).queue.map((each) => (each.key === key ? { ...each, ...changes } : each)) });
}

export function useDesk(id: number): Desk {
  return useDesks(({ desks }) => desks[id] ?? EMPTY);
}

export function useHasFailed(id: number | null): boolean {
  return useDesks(
    ({ desks }) => id !== null && (desks[id] ?? EMPTY).queue.some(({ state }) => state === 'failed'),
  );
}

export function setDraft(id: number, draft: string): void {
  change(id, { draft });
}

/** One at a time and in order. A failure holds back what follows it, until this is called again. */
export async function sendQueue(id: number): Promise<void> {
  for (;;) {
    const next = deskOf(id).queue.find(({ state }) => state !== 'stored');
    if (!next || next.state === 'sending') return;
    const { key, body } = next;
    mark(id, key, { state: 'sending' });
    try {
      await call(sendMessage, { id, key, body }, { quiet: true });
    } catch (error) {
      const unanswered = error instanceof ApiError && error.status === null;
      mark(id, key, { state: 'failed', failure: unanswered ? undefined : messageOf(error) });
      // Only the answer was lost, if the message has meanwhile been seen in the thread.
      if (deskOf(id).queue.some((each) => each.key === key)) return;
    }
    mark(id, key, { state: 'stored' });
  }
}

export function queueDraft(id: number): void {
  const { draft, queue } = deskOf(id);
  change(id, {
    draft: '',
    queue: [...queue, { key: newIdempotencyKey(), body: draft.trim(), state: 'waiting' }],
  });
}

/** Forgets the messages that have appeared in the thread, and says whether a failed one was among them. */
export function dropArrived(id: number, keys: ReadonlySet<string>): boolean {
  const { queue } = deskOf(id);
  const arrived = queue.filter(({ key }) => keys.has(key));
  if (arrived.length > 0) change(id, { queue: queue.filter(({ key }) => !keys.has(key)) });
  return arrived.some(({ state }) => state === 'failed');
}

/** Puts everything unsent back in the box, to be changed or thrown away. */
export function takeBack(id: number): void {
  const { draft, queue } = deskOf(id);
  const unsent = queue.filter(({ state }) => state !== 'stored').map(({ body }) => body);
  change(id, {
    draft: [...unsent, draft].filter(Boolean).join('\n'),
    queue: queue.filter(({ state }) => state === 'stored'),
  });
}
