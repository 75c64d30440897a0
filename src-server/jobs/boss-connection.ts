import type { Pool } from 'pg';
import type PgBoss from 'pg-boss';

type Answer = Awaited<ReturnType<PgBoss.Db['executeSql']>>;

export interface BossConnection extends PgBoss.Db {
  /** From now on a failed statement goes to `report` instead of being thrown. */
  tolerateFailures: (report: (error: unknown) => void) => void;
  /** Waits for the statements in hand, and lets no more reach the pool. */
  close: () => Promise<void>;
}

// What pg-boss's own adapter answers once it is closed, and so what its workers know how to take.
const NO_ANSWER = undefined as unknown as Answer;

/**
 * Lends pg-boss the application's pool. Each of its transactions is one BEGIN…COMMIT string, so it never
 * holds the embedded database's only connection between statements.
 */
export function bossConnection(pool: Pool): BossConnection {
  const inHand = new Set<Promise<unknown>>();
  let report: ((error: unknown) => void) | null = null;
  let closed = false;

  async function query(text: string, values: unknown[]): Promise<Answer> {
    const client = await pool.connect();
    try {
      return await client.query(text, values);
    } catch (error) {
      // A string that fails before its COMMIT leaves the transaction open for the connection's next user.
      await client.query('rollback').catch(() => undefined);
      throw error;
    } finally {
      client.release();
    }
  }

  return {
    async executeSql(text, values) {
      if (closed) return NO_ANSWER;
      const statement = query(text, values);
      inHand.add(statement);
      try {
        return await statement;
      } catch (error) {
        // pg-boss does not await the statement that completes a job. Its rejection would end the process.
        if (!report) throw error;
        report(error);
        return NO_ANSWER;
      } finally {
        inHand.delete(statement);
      }
    },
    tolerateFailures(to) {
      report = to;
    },
    async close() {
      closed = true;
      await Promise.allSettled(inHand);
    },
  };
}
