import { sql, type RawBuilder, type SqlBool } from 'kysely';
import { Age } from '@shared/enums/arrears';
import { EntryKind } from '@shared/enums/billing';
import { ClosedDay, DebitStatus } from '@shared/enums/debits';
import type { IsoDate, Month } from '@shared/japanese/calendar';
import { present } from '@shared/kit/collections';
import type { Context } from '@server/core/context';
import { isAnyOf } from '@server/db/bulk';
import type { ContractId, InvoiceId, PayerId } from '@server/db/known';
import { comingChargeOn } from '@server/modules/billing/ledger/card-state';
import { lastDebitFailure } from '@server/modules/billing/ledger/debit-state';
import { isOverdue } from '@server/modules/billing/ledger/standing';
import { debtKeyOf } from '@server/modules/billing/ledger/debt-key';
import { takesCards } from '@server/modules/office/company/served-site';
import { toBankDay } from '../debits/bank-days';

export interface Debt {
  id: number;
  payer_id: PayerId;
  kind: EntryKind;
  /** Stays the same when an invoice is reissued. */
  key: string;
  invoice_id: InvoiceId | null;
  settles_id: ContractId | null;
  number: number | null;
  month: Month | null;
  due_on: IsoDate;
  remaining: number;
  age: Exclude<Age, 'overdue'>;
  debit_failure: string | null;
}

/** For a row of `open_items`: whether it is past its due date, or was not collected by its debit. */
export function isInArrears({ companyId, today }: Context): RawBuilder<SqlBool> {
  // An array, so that both sides of the OR use an index.
  const uncollected = sql`array(
    select entry_id from open_items where company_id = ${companyId} and remaining > 0 and owed_from >= ${today}
      and entry_id in (select debt_id from debit_items failed
        where status = ${sql.lit(DebitStatus.failed)} and ${lastDebitFailure('failed.debt_id')} is not null))`;
  return sql`(${isOverdue(today)} or remaining > 0 and entry_id = any(${uncollected}))`;
}

/** A table named `debt` of what is in arrears. */
export function debts(ctx: Context): RawBuilder<Debt> {
  const days = sql`(${ctx.today}::date - owed_from)`;
  // Left joins, so that the planner drops them from a query that only counts or adds.
  return sql`(
    select entry_id id, open_items.payer_id, entry.kind, number, month, owed_from due_on, remaining,
      coalesce(${debtKeyOf()}, entry.id::text) "key", entry.invoice_id, settles_id,
      case when ${days} <= 0 then ${sql.lit(Age.early)} when ${days} <= 30 then ${sql.lit(Age.upTo30)}
        when ${days} <= 60 then ${sql.lit(Age.upTo60)} when ${days} <= 90 then ${sql.lit(Age.upTo90)}
        else ${sql.lit(Age.over90)} end age,
      ${lastDebitFailure()} debit_failure
    from open_items left join ledger_entries entry on entry.id = entry_id
      left join invoices on invoices.id = entry.invoice_id and entry.kind = ${sql.lit(EntryKind.invoice)}
    where open_items.company_id = ${ctx.companyId} and ${isInArrears(ctx)}) debt`;
}

/** A debt's `key`. `entryId` is a column. */
export function keyOfDebt(entryId: string): RawBuilder<string> {
  return sql`(select coalesce(${debtKeyOf()}, entry.id::text) from ledger_entries entry
    left join invoices on invoices.id = entry.invoice_id and entry.kind = ${sql.lit(EntryKind.invoice)}
    where entry.id = ${sql.ref(entryId)})`;
}

/** For a row of that table: what is left of the debts that it lists. */
export function stillOwedOf(table: 'reminders' | 'instalment_plans'): RawBuilder<number> {
  const row = sql.table(table);
  return sql`(select coalesce(sum(remaining), 0) from open_items
    where open_items.payer_id = ${row}.payer_id and remaining > 0 and ${keyOfDebt('entry_id')} = any(${row}.debt_keys))`;
}

export function isOfAge(age: Age): RawBuilder<SqlBool> {
  return age === Age.overdue ? sql`debt.age <> ${sql.lit(Age.early)}` : sql`debt.age = ${sql.lit(age)}`;
}

/** Oldest first. */
export async function loadDebts(ctx: Context, payerIds: readonly PayerId[]): Promise<Debt[]> {
  const { rows } = await sql<Debt>`
    select * from ${debts(ctx)} where ${isAnyOf('payer_id', payerIds)}
    order by month nulls first, id`.execute(ctx.db);
  return rows;
}

/** A transfer that is due on a day when banks are closed arrives on the next that they are open. */
export const lastDayToPay = (dueOn: IsoDate): IsoDate => toBankDay(dueOn, ClosedDay.next);

/** The ids of those that a saved card is still to pay, as when an outage or a late close put its day past the due date. */
export async function awaitingCard(ctx: Context, owed: readonly Debt[]): Promise<Set<number>> {
  if (!(await takesCards(ctx, ctx.companyId))) return new Set();
  const invoiced = owed.filter(({ number }) => number !== null);
  const invoices = await ctx
    .from('invoices')
    .select('id')
    .where(
      isAnyOf(
        'invoices.id',
        invoiced.map(({ invoice_id }) => present(invoice_id)),
      ),
    )
    .where(comingChargeOn(ctx.today), 'is not', null)
    .execute();
  const coming = new Set<number | null>(invoices.map(({ id }) => id));
  return new Set(invoiced.filter(({ invoice_id }) => coming.has(invoice_id)).map(({ id }) => id));
}
