import { sql, type RawBuilder, type SqlBool } from 'kysely';
import * as api from '@shared/api/messages/inquiries';
import { present } from '@shared/kit/collections';
import { AffairType, InfoSharing, InquiryStatus } from '@shared/enums/office';
import { Role } from '@shared/enums/roles';
import { formatInstant } from '@shared/japanese/format';
import { parsePhone } from '@shared/japanese/numbers';
import { formatPhone } from '@shared/japanese/phone';
import { isHeadOffice } from '@server/core/actor';
import type { Context } from '@server/core/context';
import type { CsvColumns } from '@server/core/csv';
import { equalTo, implementList } from '@server/core/list';
import { find } from '@server/core/records';
import { notFound } from '@server/core/refusal';
import { implement } from '@server/core/use-case';
import { isAnyOf } from '@server/db/bulk';
import { contractMatches } from '@server/modules/stays/stay/contract-search';
import { hasCode } from '@server/core/person-search';
import { subjectOf } from './save-inquiry';

function isOverdue({ today }: Context): RawBuilder<SqlBool> {
  return sql`(inquiries.status <> ${sql.lit(InquiryStatus.done)} and follow_up_on < ${today})`;
}

function concerns(personId: number): RawBuilder<SqlBool> {
  return sql`(caller_id = ${personId}
    or contract_id = any(array(select id from contracts where user_id = ${personId})))`;
}

function inquiryMatches(ctx: Context, q: string): RawBuilder<SqlBool> {
  const phone = parsePhone(q);
  // A facility is not shown the number, so it must not be able to test one either.
  const byPhone = phone.ok && isHeadOffice(ctx.actor) ? sql`caller_phone = ${phone.value}` : sql`false`;
  return sql`(strpos(words, lower(${q.normalize('NFKC')})) > 0 or ${byPhone}
    or contract_id in (select id from contracts where ${contractMatches(ctx, q)}))`;
}

async function inquiryRows(ctx: Context, ids: number[]): Promise<api.Inquiry[]> {
  const rows = await ctx.db
    .selectFrom('inquiries')
    .leftJoin('contracts', 'contracts.id', 'inquiries.contract_id')
    .leftJoin('people', 'people.id', 'contracts.user_id')
    .leftJoin('customers', 'customers.id', 'inquiries.customer_id')
    .leftJoin('accounts', 'accounts.id', 'inquiries.owner_id')
    .selectAll('inquiries')
    .select(['contract_no', 'people.name as user_name', 'customers.name as customer_name'])
    .select(['accounts.name as owner_name', sql<boolean>`${isOverdue(ctx)} is true`.as('overdue')])
    .where(isAnyOf('inquiries.id', ids))
    .execute();
  return rows.map((row) => ({ ...row, received_at: row.received_at.toISOString() }));
}

const SHARED_COLUMNS: CsvColumns<api.SharedInquiry> = {
  受付日時: (row) => formatInstant(row.received_at),
  お相手: (row) => row.caller_name,
  契約番号: (row) => row.contract_no,
  利用者: (row) => row.user_name,
  種別: (row) => AffairType.labelOf(row.affair_type),
  件名: (row) => row.subject,
  内容: (row) => row.question,
  回答: (row) => row.answer,
  状態: (row) => InquiryStatus.labelOf(row.status),
};

export const listInquiries = implementList(api.inquiries, {
  matches(ctx, { q, person_id, overdue, customer_id, owner_id, status, affair_type }) {
    const conditions = [
      q !== null && inquiryMatches(ctx, q),
      person_id !== null && concerns(person_id),
      overdue && isOverdue(ctx),
    ];
    return ctx
      .from('inquiries')
      .select('id')
      .where(equalTo({ customer_id, owner_id, status, affair_type }))
      .where((eb) => eb.and(conditions.filter((condition) => condition !== false)));
  },
  sorts: { received_at: 'received_at', follow_up_on: 'follow_up_on' },
  rows: inquiryRows,
  csv: {
    ...SHARED_COLUMNS,
    折り返し先: (row) => row.caller_phone && formatPhone(row.caller_phone),
    法人: (row) => row.customer_name,
    受付者: (row) => row.received_by,
    担当者: (row) => row.owner_name,
    対応期限: (row) => row.follow_up_on,
    共有: (row) => InfoSharing.labelOf(row.info_sharing),
  },
});

export const listSharedInquiries = implementList(api.sharedInquiries, {
  matches: (ctx, { q, contract_id, status }) =>
    ctx
      .from('inquiries')
      .select('id')
      .where(equalTo({ contract_id, status }))
      .where(q === null ? sql<SqlBool>`true` : inquiryMatches(ctx, q)),
  sorts: { received_at: 'received_at' },
  rows: inquiryRows,
  csv: SHARED_COLUMNS,
});

export const getInquiry = implement(api.getInquiry, async (ctx, { id }) => {
  ctx.audit(await subjectOf(ctx, await find(ctx, 'inquiries', id)));
  return { data: present((await inquiryRows(ctx, [id]))[0]) };
});

export const getInquiryPerson = implement(api.getInquiryPerson, async (ctx, { code }) => {
  const person = await ctx
    .from('people')
    .select(['id', 'code', 'name'])
    .where(hasCode(code))
    .orderBy(sql`code = ${code}`, 'desc')
    .executeTakeFirstOrThrow(notFound);
  const contracts = await ctx
    .from('contracts')
    .select('id')
    .where((eb) => eb.or({ user_id: person.id, contractor_user_id: person.id }))
    .orderBy('id', 'desc')
    .execute();
  ctx.audit({ subject: { table: 'people', id: person.id }, personId: person.id });
  return { data: { ...person, contract_ids: contracts.map(({ id }) => id) } };
});

export const getInquiryOwners = implement(api.getInquiryOwners, async (ctx) => ({
  data: await ctx
    .from('accounts')
    .select(['id', 'name'])
    .where((eb) => eb.and({ role: Role.Syscon, disabled_at: null }))
    .orderBy('id')
    .execute(),
}));
