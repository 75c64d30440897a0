import { sql, type Expression, type SqlBool } from 'kysely';
import * as api from '@shared/api/messages/chat';
import { ChatSide, otherSide, sideOf, SIDES_OF, ThreadKind, ThreadState } from '@shared/enums/chat';
import { CanChat } from '@shared/enums/office';
import { formatInstant } from '@shared/japanese/format';
import { isPartner } from '@server/core/actor';
import type { Context } from '@server/core/context';
import { implementList } from '@server/core/list';
import { implement } from '@server/core/use-case';
import { isAnyOf } from '@server/db/bulk';
import { contains } from '@server/db/contains';
import { contactOf } from '@server/modules/office/company/contact';
import { contractMatches } from '@server/modules/stays/stay/contract-search';
import { personMatches } from '@server/core/person-search';
import { aboutForFamily, describeThreads } from './describe-threads';
import { ownThreads } from './threads';

// A literal, so that the partial indexes apply.
const hasUnread = (side: ChatSide): Expression<SqlBool> => sql`${sql.ref(`${side}_unread`)} > 0`;

function kindsBetween(side: ChatSide, other: ChatSide): ThreadKind[] {
  return ThreadKind.options
    .map(({ value }) => value)
    .filter((kind) => SIDES_OF[kind].includes(side) && otherSide(kind, side) === other);
}

/** Each list of ids is made first, so that every branch goes through its index. */
function threadMatches(ctx: Context, q: string): Expression<SqlBool> {
  const ours = sql`company_id = ${ctx.companyId}`;
  const place = isPartner(ctx.actor)
    ? sql`ward_id in (select id from wards where customer_id = ${ctx.actor.customerId} and ${contains('name', q)})`
    : sql`customer_id = any(array(select id from customers where ${ours} and ${contains('name', q)}))`;
  return sql`(contract_id = any(array(select id from contracts where ${contractMatches(ctx, q)}))
    or person_id = any(array(select id from people where ${ours} and ${personMatches(q)}))
    or ${place})`;
}

export const listThreads = implementList(api.chatThreads, {
  matches(ctx, { q, state, with: other }) {
    const side = sideOf(ctx.actor.role);
    const conditions = [
      state === ThreadState.unread && hasUnread(side),
      state === ThreadState.unanswered && sql<SqlBool>`last_side <> ${sql.lit(side)}`,
      other !== null && isAnyOf('kind', kindsBetween(side, other)),
      q !== null && threadMatches(ctx, q),
    ];
    return ownThreads(ctx)
      .select('chat_threads.id')
      .where('last_message_id', 'is not', null)
      .where((eb) => eb.and(conditions.filter((condition) => condition !== false)));
  },
  sorts: { last: 'last_message_id' },
  rows: describeThreads,
  csv: {
    区分: (row) => ChatSide.labelOf(row.with),
    相手: (row) => row.title,
    対象: (row) => row.about,
    未読: (row) => row.unread,
    最終送信: (row) => row.last && formatInstant(row.last.sent_at),
  },
});

export const getUnreadChat = implement(api.getUnreadChat, async (ctx) => {
  const side = sideOf(ctx.actor.role);
  const data = await ownThreads(ctx)
    .select([
      sql<number>`count(*)::integer`.as('threads'),
      sql<number>`coalesce(sum(${sql.ref(`${side}_unread`)}), 0)::integer`.as('messages'),
      sql<number>`coalesce(max(last_message_id) filter (where last_side <> ${side}), 0)`.as('newest'),
    ])
    .where(hasUnread(side))
    .executeTakeFirstOrThrow();
  return { data };
});

export const getOwnThreads = implement(api.getOwnThreads, async (ctx) => {
  const found = await ownThreads(ctx).select('id').where('last_message_id', 'is not', null).execute();
  const begun = await describeThreads(
    ctx,
    found.map(({ id }) => id),
  );
  const unbegun = (await possibleThreads(ctx)).filter(
    (line) => !begun.some((each) => each.with === line.with && each.contract_id === line.contract_id),
  );
  return { data: [...begun, ...unbegun] };
});

/** Head office about each contract, and for its contractor the facility too, where that takes chat. */
async function possibleThreads(ctx: Context): Promise<api.FamilyLine[]> {
  const company = await contactOf(ctx.db, ctx.companyId);
  const contracts = await ctx
    .from('contracts')
    .innerJoin('people', 'people.id', 'contracts.user_id')
    .innerJoin('customers', 'customers.id', 'contracts.customer_id')
    .select(['contracts.id', 'contractor_user_id', 'can_chat'])
    .select(['people.name as user_name', 'customers.name as customer_name'])
    .orderBy('end_on', (order) => order.desc().nullsFirst())
    .orderBy('contracts.id')
    .execute();
  const toOffice = { id: null, unread: 0, last: null, with: ChatSide.office, title: company.name };
  if (contracts.length === 0) return [{ ...toOffice, contract_id: null, about: aboutForFamily(null, null) }];

  return contracts.flatMap(({ id, contractor_user_id, can_chat, user_name, customer_name }) => {
    const line = { ...toOffice, contract_id: id, about: aboutForFamily(user_name, customer_name) };
    return can_chat === CanChat.enabled && contractor_user_id === ctx.actor.personId
      ? [line, { ...line, with: ChatSide.facility, title: customer_name }]
      : [line];
  });
}
