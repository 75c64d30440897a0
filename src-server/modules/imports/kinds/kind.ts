import type { ImportKind } from '@shared/api/imports';
import type { Parsed } from '@shared/japanese/parsed';
import type { Located } from '../report';
import type { Session } from '../session';

export type Parser<V> = (text: string) => Parsed<V>;

export interface Column<V = unknown> {
  heading: string;
  required: boolean;
  parse: Parser<V>;
  /** What an empty cell stands for. */
  blank?: V;
}

export type Columns = Record<string, Column>;
export type RowOf<C extends Columns> = Located & { [K in keyof C]: C[K] extends Column<infer V> ? V : never };

export function required<V>(heading: string, parse: Parser<V>): Column<V> {
  return { heading, required: true, parse };
}

/** Undefined where the file has no such column, and null where the cell is empty. */
export function optional<V>(heading: string, parse: Parser<V>): Column<V | null | undefined> {
  return { heading, required: false, parse, blank: null };
}

/** As `optional`, for a column whose empty cell means a default. */
export function defaulted<V>(heading: string, parse: Parser<V>, blank: NoInfer<V>): Column<V | undefined> {
  return { heading, required: false, parse, blank };
}

/** All the rows of one kind, from every file. */
export interface Input<R = Located> {
  rows: R[];
  /** What could be read of the rows that have errors. */
  rejected: Partial<R>[];
  /** Whether some file of this kind could not be read to its end. */
  incomplete: boolean;
}

export interface Kind {
  name: ImportKind;
  columns: Columns;
  /** Checks rows against each other and against what is stored, and adds their writes to the plan. */
  plan: (session: Session, input: Input) => Promise<void>;
}

export function defineKind<C extends Columns>(
  name: ImportKind,
  columns: C,
  plan: (session: Session, input: Input<RowOf<C>>) => Promise<void>,
): Kind {
  return { name, columns, plan: plan as Kind['plan'] };
}
