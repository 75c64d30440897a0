// The one way that mandates are written. One bill and a relocation copy a mandate to another payer: the copies
// have one 顧客番号 and one account, and are one mandate to the bank.
import { sql, type RawBuilder, type SqlBool } from 'kysely';
import { MandateStatus } from '@shared/enums/contracts';
import { NewCode } from '@shared/enums/debits';
import type { IsoDate } from '@shared/japanese/calendar';
import { indexBy, pick } from '@shared/kit/collections';
import type { Context } from '@server/core/context';
import { insertion, isAnyOf } from '@server/db/bulk';
import type { PayerId } from '@server/db/known';
import type { Row } from '@server/db/schema';

type Mandate = Row<'mandates'>;

const NUMBERS = ['bank_code', 'branch_code', 'account_number'] as const;
const ACCOUNT = [...NUMBERS, 'account_type', 'holder'] as const;
const AMENDABLE = ['account_type', 'holder', 'status'] as const;

/** A form that has yet to go out. */
export const UNSENT = { sent_on: null, self_printed: false, returned_on: null, submitted_on: null };
const NO_PAPERWORK = { ...UNSENT, entered_on: null, approved_on: null, rejected_on: null, rejection: null };

type Paperwork = Pick<Mandate, keyof typeof NO_PAPERWORK>;
const PAPERWORK = Object.keys(NO_PAPERWORK) as (keyof Paperwork)[];
const COLUMNS = [...ACCOUNT, ...PAPERWORK, 'status', 'customer_no', 'first_code'] as const;

/** A form gives an account and a status. An import may add a number, and a copy has everything. */
export type GivenMandate = Pick<Mandate, (typeof ACCOUNT)[number] | 'status'> &
  Partial<Pick<Mandate, (typeof COLUMNS)[number]>>;

export const copyOf = (mandate: Mandate): GivenMandate => pick(mandate, COLUMNS);

/** For two rows of `mandates`, by their names in a query. */
export function isSameMandate(one: string, other: string): RawBuilder<SqlBool> {
  const key = (table: string): RawBuilder<unknown> =>
    sql.join(['company_id', 'customer_no', ...NUMBERS].map((column) => sql.ref(`${table}.${column}`)));
  return sql`(${key(one)}) = (${key(other)})`;
}

/** What a change of status does to the paperwork. */
export function onBecoming(status: MandateStatus, today: IsoDate): Partial<Paperwork> {
  if (status === MandateStatus.requested) return { ...NO_PAPERWORK, entered_on: today };
  return status === MandateStatus.active ? { approved_on: today, rejected_on: null, rejection: null } : {};
}

function paperworkOf(old: Mandate | undefined, given: GivenMandate, today: IsoDate): Paperwork {
  const { status, customer_no = old?.customer_no } = given;
  // A form that is out names the old account or number, so it counts no more.
  if (!old || customer_no !== old.customer_no || ACCOUNT.some((key) => given[key] !== old[key]))
    return { ...NO_PAPERWORK, entered_on: today };
  return { ...pick(old, PAPERWORK), ...(status !== old.status && onBecoming(status, today)) };
}

/** A changed account keeps its number, unless a copy goes on using that for the old one. Null takes a new one. */
function numberOf(
  old: (Mandate & { has_copy: boolean }) | undefined,
  given: GivenMandate,
): { customer_no: string | null; first_code: NewCode } {
  const { customer_no = old?.customer_no } = given;
  if (customer_no === undefined) return { customer_no: null, first_code: NewCode.first };
  if (customer_no !== old?.customer_no) return { customer_no, first_code: NewCode.same };
  if (NUMBERS.every((key) => given[key] === old[key])) return { customer_no, first_code: old.first_code };
  if (old.has_copy && given.customer_no === undefined)
    return { customer_no: null, first_code: NewCode.first };
  return { customer_no, first_code: old.first_code === NewCode.first ? NewCode.first : NewCode.changed };
}

export async function saveMandates(
  { db, companyId, today }: Context,
  mandates: readonly (GivenMandate & { payer_id: PayerId })[],
): Promise<void> {
  if (mandates.length === 0) return;
  const stored = await db
    .selectFrom('mandates')
    .selectAll()
    .select(
      sql<boolean>`exists (select from mandates copy
        where ${isSameMandate('copy', 'mandates')} and copy.payer_id <> mandates.payer_id)`.as('has_copy'),
    )
    .where(
      isAnyOf(
        'payer_id',
        mandates.map(({ payer_id }) => payer_id),
      ),
    )
    .execute();
  const byPayer = indexBy(stored, ({ payer_id }) => payer_id);
  const rows = mandates.map(({ customer_no, ...given }) => {
    const [old, numbered] = [byPayer.get(given.payer_id), { ...given, customer_no }];
    return {
      company_id: companyId,
      ...paperworkOf(old, numbered, today),
      ...numberOf(old, numbered),
      ...given,
    };
  });
  const changes = COLUMNS.map((column) => sql`${sql.ref(column)} = excluded.${sql.ref(column)}`);
  await sql`${await insertion(db, 'mandates', rows)}
    on conflict (payer_id) do update set ${sql.join(changes)}`.execute(db);
}

/** The same account, with another status or a corrected holder or type. */
export const isAmendment = (old: Mandate, given: GivenMandate): boolean =>
  !given.customer_no &&
  NUMBERS.every((key) => given[key] === old[key]) &&
  AMENDABLE.some((key) => given[key] !== old[key]);

/** Gives the payers whose mandates changed. */
export function amendMandate(ctx: Context, old: Mandate, given: GivenMandate): Promise<PayerId[]> {
  return moveMandate(ctx, old.payer_id, { ...pick(given, AMENDABLE), ...paperworkOf(old, given, ctx.today) });
}

/**
 * Changes a mandate, and the copies that stand where it does, since one form serves them all. Stopping is each
 * payer's own affair. Gives the payers whose mandates changed.
 */
export async function moveMandate(
  { db }: Context,
  payerId: PayerId,
  changes: Partial<Paperwork & Pick<Mandate, (typeof AMENDABLE)[number] | 'first_code'>>,
): Promise<PayerId[]> {
  const alone = changes.status === MandateStatus.stopped;
  const moved = await db
    .updateTable('mandates')
    .set(changes)
    .where(
      'payer_id',
      'in',
      alone
        ? [payerId]
        : sql<PayerId>`(select copy.payer_id from mandates chosen join mandates copy on ${isSameMandate('copy', 'chosen')}
            where chosen.payer_id = ${payerId} and copy.status = chosen.status
              and (copy.payer_id = chosen.payer_id or copy.status <> ${MandateStatus.stopped}))`,
    )
    .returning('payer_id')
    .execute();
  return moved.map(({ payer_id }) => payer_id);
}
