import type { Server, ServerResponse } from 'node:http';
import type { Socket } from 'node:net';

const PATIENCE_MS = 10_000;

/**
 * Returns a function that hangs up each connection as soon as it has no request in hand. Closing a server
 * alone waits for a browser's spare connections, and out the keep-alive of any that was busy. It also turns
 * Node's request timeout off, so a caller that stops sending or reading is hung up on here.
 */
export function drainerOf(server: Server, patienceMs = PATIENCE_MS): () => void {
  const inHand = new Map<Socket, Set<ServerResponse>>();
  let draining = false;

  function release(socket: Socket): void {
    const responses = inHand.get(socket);
    if (!draining || !responses) return;
    if (responses.size === 0) socket.destroySoon();
    for (const response of responses) {
      response.setTimeout(patienceMs, () => {
        // Any other silence is our own work, such as a close.
        if (!response.req.complete || socket.writableLength > 0) socket.destroy();
      });
    }
  }

  server.on('connection', (socket: Socket) => {
    inHand.set(socket, new Set());
    socket.once('close', () => inHand.delete(socket));
    release(socket);
  });
  server.on('request', ({ socket }, response: ServerResponse) => {
    inHand.get(socket)?.add(response);
    response.once('close', () => {
      inHand.get(socket)?.delete(response);
      release(socket);
    });
    release(socket);
  });

  return () => {
    draining = true;
    for (const socket of inHand.keys()) release(socket);
  };
}
