import type { Command } from 'commander';
import type { Endpoint, Input, Output, Progress } from '@shared/api/kit/endpoint';
import { systemActor } from '../core/actor';
import { openApp, type App } from '../core/app';
import { Refusal } from '../core/refusal';
import { run } from '../core/run';
import { readSettings } from '../core/settings';
import type { UseCase } from '../core/use-case';
import type { DatabaseLocation } from '../db/database';
import { hasEmbeddedDatabase } from '../db/embedded-folder';

/** Runs a use case with all of the chosen company's rights. */
export type Call = <E extends Endpoint>(useCase: UseCase<E>, input: Input<E>) => Promise<Output<E>>;

const NOT_SET_UP = '運営会社がまだありません。先に hiyori init を実行してください。';

export const notSetUp = (): Refusal => new Refusal(404, NOT_SET_UP);

/** Opening would create one, and a mistyped folder should be left alone. */
export function requireDatabase(location: DatabaseLocation): void {
  if ('folder' in location && !hasEmbeddedDatabase(location.folder))
    throw new Refusal(404, `${location.folder} にデータがありません。${NOT_SET_UP}`);
}

/** Opens the database for the length of one command. */
export async function withCompany(command: Command, work: (call: Call) => Promise<void>): Promise<void> {
  const settings = readSettings(process.env);
  requireDatabase(settings.database);
  const app = await openApp(settings);
  try {
    const companyId = await chooseCompany(app, command.optsWithGlobals<{ companyId?: string }>().companyId);
    const caller = { actor: systemActor(companyId, 'コマンドライン'), onProgress: progressPrinter() };
    await work((useCase, input) => run(app, caller, useCase, input));
  } finally {
    await app.database.close();
  }
}

async function chooseCompany({ database }: App, given: string | undefined): Promise<number> {
  const companies = await database.db.selectFrom('companies').select(['id', 'name']).orderBy('id').execute();
  if (companies.length === 0) throw notSetUp();
  const [chosen, ...others] = companies.filter(({ id }) => given === undefined || String(id) === given);
  if (chosen && others.length === 0) return chosen.id;
  const choices = companies.map(({ id, name }) => `  ${id}  ${name}`);
  throw new Refusal(422, ['--company-id で次のいずれかを指定してください。', ...choices].join('\n'));
}

/** At most a line a second, and none for work that is over sooner. */
export function progressPrinter(): (progress: Progress) => void {
  let printedAt = performance.now();
  return ({ done, total, label }) => {
    if (performance.now() - printedAt < 1_000) return;
    printedAt = performance.now();
    console.error(`${label} ${done}/${total}`);
  };
}
