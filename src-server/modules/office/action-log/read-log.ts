import { sql, type SqlBool } from 'kysely';
import { jsonObjectFrom } from 'kysely/helpers/postgres';
import * as api from '@shared/api/office/action-log';
import { addDays, type IsoDate } from '@shared/japanese/calendar';
import { formatInstant } from '@shared/japanese/format';
import type { Context } from '@server/core/context';
import { equalTo, implementList } from '@server/core/list';
import { find } from '@server/core/records';
import { implement } from '@server/core/use-case';
import { isAnyOf } from '@server/db/bulk';
import { contains } from '@server/db/contains';
import { personMatches } from '@server/core/person-search';
import { describeFields } from './describe-fields';
import { subjectOf, withNames } from './record-names';

const midnightBefore = (date: IsoDate): Date => new Date(`${date}T00:00+09:00`);

async function loadEntries(ctx: Context, ids: number[]): Promise<api.LogEntry[]> {
  const rows = await ctx
    .from('audit_log')
    .selectAll()
    .select((eb) =>
      jsonObjectFrom(
        eb
          .selectFrom('people_ever')
          .select(['current_id as id', 'code', 'name'])
          .whereRef('people_ever.id', '=', 'audit_log.person_id'),
      ).as('person'),
    )
    .where(isAnyOf('id', ids))
    .execute();
  return withNames(ctx, (nameOf) =>
    rows.map(({ subject_table: table, subject_id: id, ...row }) => ({
      ...row,
      at: row.at.toISOString(),
      // A person who is the subject is already named beside it.
      subject:
        table === null || id === null || (table === 'people' && id === row.person_id)
          ? null
          : subjectOf(table, id, nameOf),
      fields: describeFields(table, row, { nameOf }),
    })),
  );
}

function linesOf({ fields }: api.LogEntry, side: 'before' | 'after'): string {
  return fields
    .filter(({ changed }) => changed || side === 'after')
    .map((field) => `${field.label}：${field[side] ?? '（なし）'}`)
    .join('\n');
}

export const listActionLog = implementList(api.actionLog, {
  matches(ctx, { q, person_id, account_id, action, from, to }) {
    let query = ctx.from('audit_log').select('id').where(equalTo({ account_id, action }));
    // A person's log includes that of every record merged into theirs.
    if (person_id !== null)
      query = query.where(
        sql<SqlBool>`person_id = any(array(select id from people_ever where current_id = ${person_id}))`,
      );
    if (from !== null) query = query.where('at', '>=', midnightBefore(from));
    if (to !== null) query = query.where('at', '<', midnightBefore(addDays(to, 1)));
    if (q === null) return query;
    const people = ctx.from('people').select('people.id').where(personMatches(q));
    const words = sql`concat_ws('|', replace(actor_name, ' ', ''), title, replace(reason, ' ', ''))`;
    return query.where(
      sql<SqlBool>`(person_id in (select id from people_ever where current_id in ${people}) or ${contains(words, q.replace(/\s/g, ''))})`,
    );
  },
  sorts: { at: 'at' },
  tally: (filters) => filters.length === 0 && { list: 'log' },
  rows: loadEntries,
  csv: {
    日時: (row) => formatInstant(row.at),
    操作者: (row) => row.actor_name,
    操作: (row) => row.title,
    対象: (row) => row.subject,
    利用者コード: (row) => row.person?.code ?? null,
    利用者: (row) => row.person?.name ?? null,
    変更前: (row) => linesOf(row, 'before'),
    '変更後・内容': (row) => linesOf(row, 'after'),
    理由: (row) => row.reason,
  },
});

/** Steps through the index from one action to the next, where DISTINCT would read the whole log. */
export const getLoggedActions = implement(api.getLoggedActions, async ({ db, companyId }) => {
  const nextAfter = (action: unknown): unknown => sql`
    select action, title from audit_log where company_id = ${companyId} and action > ${action}
    order by action limit 1`;
  const { rows } = await sql<{ action: string; title: string }>`
    with recursive found as (
      (${nextAfter('')})
      union all select next.* from found, lateral (${nextAfter(sql`found.action`)}) next)
    select * from found`.execute(db);
  return { data: rows };
});

export const getLoggedPerson = implement(api.getLoggedPerson, async (ctx, { id }) => {
  const person = await find(ctx, 'people', id);
  const contracts = await ctx
    .from('contracts')
    .select('id')
    .where('user_id', '=', person.id)
    .orderBy('id', 'desc')
    .execute();
  ctx.audit({ subject: { table: 'people', id }, personId: id });
  return { data: { ...person, contract_ids: contracts.map((contract) => contract.id) } };
});
