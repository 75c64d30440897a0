import { EventEmitter } from 'node:events';
import type { Logger } from 'pino';
import { openDatabase, type Database } from '../db/database';
import { migrate } from '../db/migrate';
import { openLog } from './log';
import type { Settings } from './settings';

export type Clock = () => Date;

/** What one running process shares. */
export interface App {
  settings: Settings;
  database: Database;
  log: Logger;
  /** The only source of "now". Neither code nor SQL asks the machine, so tests can move it. */
  clock: Clock;
  /** Carries `wake` to this process's workers, if it has any. */
  wakeUps: EventEmitter<{ wake: [job: string] }>;
}

export async function openApp(settings: Settings, clock: Clock = () => new Date()): Promise<App> {
  const database = await openDatabase(settings.database);
  try {
    await migrate(database.db);
  } catch (error) {
    await database.close();
    throw error;
  }
  return { settings, database, log: openLog(settings), clock, wakeUps: new EventEmitter() };
}
