import { create } from 'zustand';

interface Connection {
  /** Whether the last call failed to reach the server. `navigator.onLine` knows only about the cable. */
  offline: boolean;
  /** Why, in words to show, where it is known not to be the line. */
  cause: string | null;
}

export const useConnection = create<Connection>(() => ({ offline: false, cause: null }));

/** What a proxy answers for a server that it cannot reach. */
const GATEWAY_FAILURES = [502, 503, 504];

export function noteNoAnswer(): void {
  useConnection.setState({ offline: true });
}

export function noteAnswer(status: number, mediaType: string): void {
  const offline = GATEWAY_FAILURES.includes(status) && !mediaType.startsWith('application/json');
  if (offline !== useConnection.getState().offline) useConnection.setState({ offline });
}
