import type { Server, ServerResponse } from 'node:http';
import type { Socket } from 'node:net';

/**
 * Returns a function that hangs up each connection as soon as it has no request in hand. Closing a server
 * alone waits for a browser's spare connections, and out the keep-alive of any that was busy.
 */
export function drainerOf(server: Server): () => void {
  const requestsOn = new Map<Socket, number>();
  let draining = false;

  function count(socket: Socket, change: number): void {
    const before = requestsOn.get(socket);
    if (before === undefined) return;
    requestsOn.set(socket, before + change);
    if (draining && before + change === 0) socket.destroySoon();
  }

  server.on('connection', (socket: Socket) => {
    requestsOn.set(socket, 0);
    socket.once('close', () => requestsOn.delete(socket));
    count(socket, 0);
  });
  server.on('request', ({ socket }, response: ServerResponse) => {
    count(socket, 1);
    response.once('close', () => count(socket, -1));
  });

  return () => {
    draining = true;
    for (const socket of requestsOn.keys()) count(socket, 0);
  };
}
