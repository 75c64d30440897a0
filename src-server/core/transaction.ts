import { sql } from 'kysely';
import { lostARace } from '../db/errors';
import type { Db } from '../db/schema';

const BOOKS_LOCK = 1;
const ATTEMPTS = 3;

interface Shape {
  snapshot: boolean;
  /** The company whose books to hold. */
  booksOf: number | null;
}

export async function inTransaction<T>(db: Db, shape: Shape, work: (trx: Db) => Promise<T>): Promise<T> {
  for (let attempt = 1; ; attempt++) {
    try {
      return await holdingBooks(db, shape.booksOf, (connection) =>
        connection
          .transaction()
          .setIsolationLevel(shape.snapshot ? 'repeatable read' : 'read committed')
          .execute(work),
      );
    } catch (error) {
      if (attempt === ATTEMPTS || !lostARace(error)) throw error;
    }
  }
}

/** The lock is taken before the transaction: a snapshot taken while waiting would miss the last holder's work. */
function holdingBooks<T>(db: Db, companyId: number | null, work: (connection: Db) => Promise<T>): Promise<T> {
  if (companyId === null) return work(db);
  return afterOthersHere(db, companyId, () =>
    db.connection().execute(async (connection) => {
      await sql`select pg_advisory_lock(${BOOKS_LOCK}, ${companyId})`.execute(connection);
      try {
        return await work(connection);
      } finally {
        // This fails only if the connection is lost, and the lock has then gone with it.
        await sql`select pg_advisory_unlock(${BOOKS_LOCK}, ${companyId})`
          .execute(connection)
          .catch(() => undefined);
      }
    }),
  );
}

const queues = new WeakMap<Db, Map<number, Promise<unknown>>>();

/** Payments waiting for a close queue here, so that they do not take every connection in the pool. */
function afterOthersHere<T>(db: Db, companyId: number, work: () => Promise<T>): Promise<T> {
  const tails = queues.get(db) ?? new Map<number, Promise<unknown>>();
  const turn = (tails.get(companyId) ?? Promise.resolve()).then(work);
  const finished = turn.then(
    () => undefined,
    () => undefined,
  );
  queues.set(db, tails.set(companyId, finished));
  return turn;
}

/** Takes the books to the end of a transaction that learns its company late, as a visitor's does. */
export async function holdBooks(db: Db, companyId: number): Promise<void> {
  await sql`select pg_advisory_xact_lock(${BOOKS_LOCK}, ${companyId})`.execute(db);
}
