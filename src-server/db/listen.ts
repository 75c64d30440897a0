import pg from 'pg';

export interface Listener {
  heard: (payload: string) => void;
  /** The connection has gone, and notifications may have been missed. */
  lost: () => void;
}

/** Resolves once it is listening, to the function that stops. */
export type Listen = (channel: string, listener: Listener) => Promise<() => Promise<void>>;

/** Listens on a connection of its own, since one of the pool's may be closed when it is idle. */
export function listenOn(config: pg.ClientConfig): Listen {
  return async (channel, { heard, lost }) => {
    const client = new pg.Client({ ...config, keepAlive: true, keepAliveInitialDelayMillis: 10_000 });
    client.on('notification', ({ payload = '' }) => heard(payload));
    client.on('error', () => void client.end());
    try {
      await client.connect();
      await client.query(`listen ${pg.escapeIdentifier(channel)}`);
    } catch (error) {
      await client.end();
      throw error;
    }
    client.once('end', lost);
    return () => client.off('end', lost).end();
  };
}
