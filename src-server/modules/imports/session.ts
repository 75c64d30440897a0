import type { Period } from '@shared/japanese/calendar';
import type { Context } from '../../core/context';
import type { ContractId } from '../../db/known';
import { loadCatalog, type Catalog, type Facility } from './catalog';
import type { Spellings } from './codes';
import { Plan, type Reference } from './plan';
import { Report } from './report';

/** A contract, as it will be after the import. */
export interface Stay {
  contract: Reference<ContractId>;
  facility: Facility;
  /** Null for an application that has no details yet. */
  span: Period | null;
}

/** The codes that rejected rows would have defined. Rows that name them get no error of their own. */
export class Doubts {
  private readonly codes = new Set<string>();
  private everything = false;

  /** With `whole`, a file could not be read at all, so any code may be in it. */
  add(codes: readonly (string | undefined)[], whole = false): void {
    for (const code of codes) if (code !== undefined) this.codes.add(code);
    this.everything ||= whole;
  }

  cover(code: string): boolean {
    return this.everything || this.codes.has(code);
  }
}

/** One import. Each kind of file leaves here what it will have made, for the kinds after it. */
export interface Session {
  ctx: Context;
  report: Report;
  plan: Plan;
  catalog: Catalog;
  stays: Map<string, Stay>;
  spellings: Spellings;
  doubts: { facilities: Doubts; contracts: Doubts };
}

export async function beginSession(ctx: Context): Promise<Session> {
  return {
    ctx,
    report: new Report(),
    plan: new Plan(),
    catalog: await loadCatalog(ctx),
    stays: new Map(),
    spellings: {},
    doubts: { facilities: new Doubts(), contracts: new Doubts() },
  };
}
