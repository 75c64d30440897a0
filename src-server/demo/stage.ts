import type { Endpoint, Input, Output } from '@shared/api/kit/endpoint';
import { present, unique } from '@shared/kit/collections';
import { addMonths, dateInJapan, dayInMonth, monthOf, type IsoDate } from '@shared/japanese/calendar';
import { systemActor, type Actor } from '../core/actor';
import type { App } from '../core/app';
import { runJob, type Job } from '../core/job';
import { run } from '../core/run';
import type { UseCase } from '../core/use-case';
import type { PayerId } from '../db/known';
import type { Db, Row } from '../db/schema';
import { makeChange } from '../modules/stays/changes/make-change';
import type { Calendar, Operator, Person, Stay } from './cast/types';

export function calendarFor(today: IsoDate): Calendar {
  return (month, day) => dayInMonth(addMonths(monthOf(today), month), day);
}

const serial = (prefix: string, index: number): string => prefix + String(index + 1).padStart(6, '0');

/** One company while its history is played: its cast, its staff, and a clock that scenes move. */
export class Stage {
  readonly db: Db;
  readonly today: IsoDate;
  readonly on: Calendar;
  readonly people: readonly Person[];
  /** The day that the story has reached. */
  date: IsoDate;
  /** Scenes act as these. Until their accounts are made, the company itself stands in. */
  admin: Actor;
  clerk: Actor;
  nurse: Actor;

  constructor(
    private readonly app: App,
    readonly companyId: number,
    readonly operator: Operator,
    readonly stays: readonly Stay[],
  ) {
    this.db = app.database.db;
    this.date = this.today = dateInJapan(app.clock());
    this.on = calendarFor(this.today);
    this.people = unique(stays.flatMap(({ user, contractor = user }) => [user, contractor]));
    this.admin = this.clerk = this.nurse = systemActor(companyId, '本社');
  }

  /** Runs a real use case, at ten in the morning of the story's day, or now if that is today. */
  call<E extends Endpoint>(useCase: UseCase<E>, input: Input<E>, actor = this.admin): Promise<Output<E>> {
    return run(this.onTheDay(), { actor }, useCase, input);
  }

  /** The same for a job. */
  runJob(job: Job): Promise<void> {
    return runJob(this.onTheDay(), job);
  }

  private onTheDay(): App {
    const clock = this.date < this.today ? () => new Date(`${this.date}T10:00+09:00`) : this.app.clock;
    // Scenes send messages, which only the demo can without a provider.
    return { ...this.app, clock, settings: { ...this.app.settings, demo: true } };
  }

  /** As `call`, at a time in Japan such as 2026-10-05T14:30. */
  callAt<E extends Endpoint>(
    at: string,
    useCase: UseCase<E>,
    input: Input<E>,
    actor: Actor,
  ): Promise<Output<E>> {
    return run({ ...this.app, clock: () => new Date(`${at}+09:00`) }, { actor }, useCase, input);
  }

  /** One of the company's accounts, with no limit to wards. */
  async actorOf({ login }: { login: string }): Promise<Actor> {
    const { id, role, name, customer_id, person_id } = await this.db
      .selectFrom('accounts')
      .selectAll()
      .where((eb) => eb.and({ company_id: this.companyId, login }))
      .executeTakeFirstOrThrow();
    return {
      ...systemActor(this.companyId, name),
      role,
      accountId: id,
      customerId: customer_id,
      personId: person_id,
    };
  }

  /** Makes a dated change to a contract, as its page does. */
  async change(
    stay: Stay,
    change: Input<typeof makeChange.endpoint>['change'],
    { reason, by = this.clerk }: { reason?: string; by?: Actor } = {},
  ): Promise<void> {
    const { id } = await this.contractOf(stay);
    await this.call(makeChange, { id, change, reason }, by);
  }

  numberOf(stay: Stay): string {
    return serial('C', this.stays.indexOf(stay));
  }

  codeOf(person: Person): string {
    return serial('P', this.people.indexOf(person));
  }

  stayOf(part: string): Stay {
    return present(
      this.stays.find((stay) => stay.part === part),
      `the stay "${part}"`,
    );
  }

  contractOf(stay: Stay): Promise<Row<'contracts'> & { payer_id: PayerId }> {
    return this.db
      .selectFrom('contracts')
      .innerJoin('payers', 'payers.contract_id', 'contracts.id')
      .selectAll('contracts')
      .select('payers.id as payer_id')
      .where('contracts.company_id', '=', this.companyId)
      .where('contract_no', '=', this.numberOf(stay))
      .executeTakeFirstOrThrow();
  }
}

/** Something that happens on a day. Scenes of one day play in the order in which they are listed. */
export interface Scene {
  on: IsoDate;
  play: () => Promise<unknown>;
}

/** A part of the demo. A feature adds one, in a file of its own under `scenes/`. */
export type Script = (stage: Stage) => Scene[];
