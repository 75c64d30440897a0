import {
  fieldErrorsOf,
  isWrite,
  pathFields,
  type Endpoint,
  type Input,
  type Output,
  type Progress,
} from '@shared/api/kit/endpoint';
import { allows } from '@shared/enums/roles';
import { dateInJapan } from '@shared/japanese/calendar';
import { violatedConstraint } from '../db/errors';
import type { Db } from '../db/schema';
import { isPartner, type Actor } from './actor';
import type { App } from './app';
import { writeAuditLog } from './audit';
import type { AuditNote, Context, PublicContext, Visit } from './context';
import { once } from './idempotency';
import { forbidden, invalid, invalidFields, notFound, unauthenticated } from './refusal';
import { scopedQuery } from './scope';
import { inTransaction } from './transaction';
import type { UseCase } from './use-case';

export interface Caller {
  actor: Actor | null;
  visit?: Visit;
  idempotencyKey?: string;
  onProgress?: (progress: Progress) => void;
}

type Effect = Parameters<PublicContext['afterCommit']>[0];

/** The one way in, for HTTP, the command line and jobs: permission, input, transaction, idempotency, audit. */
export async function run<E extends Endpoint>(
  app: App,
  caller: Caller,
  useCase: UseCase<E>,
  given: Input<E>,
): Promise<Output<E>> {
  const { endpoint } = useCase;
  const { actor } = caller;
  checkPermission(endpoint, actor);
  const input = checkInput(endpoint, given);
  const output = (actor && isPartner(actor) && endpoint.partnerOutput) || endpoint.output;
  const transactional =
    useCase.transaction === 'snapshot' || (isWrite(endpoint) && useCase.transaction !== 'none');

  async function attempt(db: Db): Promise<{ answer: unknown; effects: Effect[] }> {
    const notes: AuditNote[] = [];
    const effects: Effect[] = [];
    const ctx = contextOf(app, db, caller, notes, effects);
    async function work(): Promise<unknown> {
      const answer = output.parse(await useCase.handle(ctx as never, input as never));
      await writeAuditLog(ctx, endpoint, notes);
      return answer;
    }
    const key =
      transactional && isWrite(endpoint) && !useCase.showsSecret ? caller.idempotencyKey : undefined;
    const answer = await (key !== undefined && 'from' in ctx
      ? once(ctx, key, [endpoint.name, input], work)
      : work());
    return { answer, effects };
  }

  try {
    const { db } = app.database;
    const shape = {
      snapshot: useCase.transaction === 'snapshot',
      booksOf: useCase.books && actor ? actor.companyId : null,
    };
    const { answer, effects } = await (transactional ? inTransaction(db, shape, attempt) : attempt(db));
    for (const effect of effects) await effect();
    return answer as Output<E>;
  } catch (error) {
    const explained = useCase.constraints?.[violatedConstraint(error) ?? ''];
    throw explained ? invalid(...explained) : error;
  }
}

export function checkPermission(endpoint: Endpoint, actor: Actor | null): void {
  if (endpoint.who === 'public') return;
  if (!actor) throw unauthenticated();
  if (!allows(endpoint.who, actor.role)) throw forbidden();
  if (actor.heldBecause !== null && !endpoint.openWhileHeld) throw forbidden(actor.heldBecause);
}

function checkInput(endpoint: Endpoint, given: unknown): unknown {
  const parsed = endpoint.input.safeParse(given);
  if (parsed.success) return parsed.data;
  const errors = fieldErrorsOf(parsed.error);
  // An address with nonsense in it names nothing.
  throw pathFields(endpoint).some((field) => field in errors) ? notFound() : invalidFields(errors);
}

function contextOf(
  app: App,
  db: Db,
  caller: Caller,
  notes: AuditNote[],
  effects: Effect[],
): PublicContext | Context {
  const { actor } = caller;
  const now = app.clock();
  const ctx: PublicContext = {
    app,
    db,
    actor,
    now,
    today: dateInJapan(now),
    visit: caller.visit ?? null,
    audit: (note) => notes.push(note),
    progress: (progress) => caller.onProgress?.(progress),
    afterCommit: (effect) => effects.push(effect),
  };
  if (!actor) return ctx;
  return {
    ...ctx,
    actor,
    companyId: actor.companyId,
    from: (table) => scopedQuery(db, actor, ctx.today, table),
  };
}
