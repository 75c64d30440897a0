import { create } from 'zustand';

/** Whether the last call reached the server. `navigator.onLine` knows only about the cable. */
export const useConnection = create<{ offline: boolean }>(() => ({ offline: false }));

/** What a proxy answers for a server that it cannot reach. */
const GATEWAY_FAILURES = [502, 503, 504];

export function noteNoAnswer(): void {
  useConnection.setState({ offline: true });
}

export function noteAnswer(status: number, mediaType: string): void {
  const offline = GATEWAY_FAILURES.includes(status) && !mediaType.startsWith('application/json');
  if (offline !== useConnection.getState().offline) useConnection.setState({ offline });
}
