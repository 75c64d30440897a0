import { useRef, useState } from 'react';
import { isLost, useUnsaved } from '@renderer/entities/ward/unsaved-entries';
import { call, newIdempotencyKey, type Sent } from '@renderer/platform/api';
import { ApiError } from '@renderer/platform/api-error';
import { refreshAll } from '@renderer/platform/queries';
import type { Endpoint, Output } from '@shared/api/kit/endpoint';

export interface Sending<E extends Endpoint> {
  /** Gives null if it failed, or if another call is still under way. */
  send: (input: Sent<E>) => Promise<Output<E> | null>;
  /** The last call, if it failed. `lost` means that nobody knows whether it was saved. */
  failed: { input: Sent<E>; error: unknown; lost: boolean } | null;
}

const intentOf = (input: unknown): string => JSON.stringify({ ...(input as object), version: null });

/**
 * A save made by one tap, with no form. If its answer is lost, sending it again repeats the very same call:
 * by then the screen may have a newer version, from that save itself, and the server would take it for another.
 */
export function useSend<E extends Endpoint>(endpoint: E): Sending<E> {
  const [failed, setFailed] = useState<Sending<E>['failed']>(null);
  const running = useRef(false);
  const unanswered = useRef<{ key: string; input: Sent<E> } | null>(null);
  useUnsaved(failed?.lost ?? false);

  async function send(input: Sent<E>): Promise<Output<E> | null> {
    if (running.current) return null;
    running.current = true;
    if (!unanswered.current || intentOf(unanswered.current.input) !== intentOf(input))
      unanswered.current = { key: newIdempotencyKey(), input };
    const attempt = unanswered.current;
    try {
      const answer = await call(endpoint, attempt.input, { idempotencyKey: attempt.key });
      unanswered.current = null;
      setFailed(null);
      refreshAll();
      return answer;
    } catch (error) {
      const lost = isLost(error);
      if (!lost) unanswered.current = null;
      if (error instanceof ApiError && error.status === 409) refreshAll();
      setFailed({ input, error, lost });
      return null;
    } finally {
      running.current = false;
    }
  }
  return { send, failed };
}

/** The server's word that the entry is late, and needs a reason. */
export function reasonWanted(error: unknown): string | undefined {
  return error instanceof ApiError ? error.errors.reason?.join(' ') : undefined;
}
