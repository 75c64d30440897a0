import { sql } from 'kysely';
import * as api from '@shared/api/collection/arrears';
import { Age, PlanState, PromiseState, ReminderChannel } from '@shared/enums/arrears';
import { PaymentType } from '@shared/enums/billing';
import { formatPhone } from '@shared/japanese/phone';
import { implementList } from '@server/core/list';
import { implement } from '@server/core/use-case';
import { payerColumns } from '@server/modules/billing/ledger/with-payers';
import { isOverdue } from '@server/modules/billing/ledger/standing';
import { payersInArrears } from './arrears-queries';
import { debts, isOfAge } from './debts';
import { loadStandings } from './standings';

export const listArrears = implementList(api.arrears, {
  matches: payersInArrears,
  sorts: {
    overdue_amount: ({ today }) =>
      sql`coalesce(sum(remaining) filter (where ${isOverdue(today)}), 0)::bigint`,
    due_on: sql`min(owed_from)`,
    contract_no: sql`min(coalesce(contracts.contract_no, payers.code))`,
  },
  findsAll: true,
  rows: loadStandings,
  csv: {
    ...payerColumns((row: api.Standing) => row),
    支払方法: (row) => PaymentType.labelOf(row.payment_type),
    連絡先: (row) => row.contact_name,
    電話番号: (row) => row.phone && formatPhone(row.phone),
    ...Object.fromEntries(
      Age.options.map(({ value, label }) => [label, (row: api.Standing) => row.ages[value]]),
    ),
    振替不能の理由: (row) => row.debit_failure,
    督促の段階: (row) => row.stage_name,
    最終督促日: (row) => row.last_reminder?.sent_on ?? null,
    督促の方法: (row) => row.last_reminder && ReminderChannel.labelOf(row.last_reminder.channel),
    約束日: (row) => row.promise?.promised_on ?? null,
    約束額: (row) => row.promise?.amount ?? null,
    約束の状況: (row) => row.promise && PromiseState.labelOf(row.promise.state),
    保留: (row) => row.hold?.reason ?? (row.death_hold ? '死亡' : null),
    分割払い: (row) => row.plan && PlanState.labelOf(row.plan.state),
  },
});

export const getAgeing = implement(api.getAgeing, async (ctx, search) => {
  // The rollup's own row is everything overdue, in which a payer of several ages counts once.
  const { rows } = await sql<{ age: Age; payers: number; amount: number }>`
    select coalesce(age, ${sql.lit(Age.overdue)}) age,
      case when age is null then count(distinct payer_id) filter (where ${isOfAge(Age.overdue)})
        else count(distinct payer_id) end payers,
      coalesce(case when age is null then sum(remaining) filter (where ${isOfAge(Age.overdue)})
        else sum(remaining) end, 0)::bigint amount
    from ${debts(ctx)} where payer_id in ${payersInArrears(ctx, { ...search, age: null })}
    group by rollup (debt.age)`.execute(ctx.db);
  return {
    data: Age.options.map(
      ({ value: age }) => rows.find((row) => row.age === age) ?? { age, payers: 0, amount: 0 },
    ),
  };
});
