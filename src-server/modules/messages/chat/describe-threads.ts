// A thread in the words of one of its sides.
import { sql } from 'kysely';
import type { Thread } from '@shared/api/messages/chat';
import { otherSide, sideOf, ThreadKind, type ChatSide } from '@shared/enums/chat';
import { CanChat } from '@shared/enums/office';
import type { Context } from '@server/core/context';
import { isAnyOf } from '@server/db/bulk';
import type { ContractId } from '@server/db/known';
import { familySees } from './threads';

const EXCERPT_LENGTH = 60;

export type Described = Omit<Thread, 'contract'> & { contract_id: ContractId | null };

interface Facts {
  kind: ThreadKind;
  company_name: string;
  customer_name: string | null;
  can_chat: number | null;
  ward_name: string | null;
  person_name: string | null;
  user_name: string | null;
  is_contractor: boolean;
  is_user: boolean;
  family_sees: boolean;
  has_account: boolean;
  has_died: boolean;
}

/** For threads that are already known to be the actor's. */
export async function describeThreads(ctx: Context, ids: readonly number[]): Promise<Described[]> {
  const side = sideOf(ctx.actor.role);
  const rows = await ctx.db
    .selectFrom('chat_threads')
    .innerJoin('companies', 'companies.id', 'chat_threads.company_id')
    .leftJoin('contracts', 'contracts.id', 'chat_threads.contract_id')
    .leftJoin('customers', (join) =>
      join.on('customers.id', '=', sql`coalesce(chat_threads.customer_id, contracts.customer_id)`),
    )
    .leftJoin('wards', 'wards.id', 'chat_threads.ward_id')
    .leftJoin('people as person', 'person.id', 'chat_threads.person_id')
    .leftJoin('people as users', 'users.id', 'contracts.user_id')
    .leftJoin('chat_messages as last', 'last.id', 'chat_threads.last_message_id')
    .select(['chat_threads.id', 'chat_threads.kind', 'chat_threads.contract_id', 'customers.can_chat'])
    .select(['companies.name as company_name', 'customers.name as customer_name', 'wards.name as ward_name'])
    .select(['person.name as person_name', 'users.name as user_name', 'last.sent_at', 'last_side'])
    .select([
      sql<number>`${sql.ref(`${side}_unread`)}`.as('unread'),
      sql<string>`left(last.body, ${sql.lit(EXCERPT_LENGTH)})`.as('excerpt'),
      sql<boolean>`(person.id = contracts.contractor_user_id) is true`.as('is_contractor'),
      sql<boolean>`(person.id = users.id) is true`.as('is_user'),
      sql<boolean>`${familySees}`.as('family_sees'),
      sql<boolean>`person.died_on is not null`.as('has_died'),
      sql<boolean>`exists (select from accounts where person_id = person.id and disabled_at is null)`.as(
        'has_account',
      ),
    ])
    .where(isAnyOf('chat_threads.id', ids))
    .orderBy('last_message_id', 'desc')
    .execute();

  return rows.map(({ id, contract_id, unread, excerpt, sent_at, last_side, ...facts }) => {
    const other = otherSide(facts.kind, side);
    return {
      id,
      contract_id,
      unread,
      with: other,
      title: titleOf(facts, side, other),
      about: side === 'family' ? aboutForFamily(facts.user_name, facts.customer_name) : aboutOf(facts),
      last: sent_at && { excerpt, sent_at: sent_at.toISOString(), ours: last_side === side },
      closed: whyClosed(facts, side),
      warning: other === 'family' ? warningOf(facts) : null,
    };
  });
}

function titleOf(facts: Facts, side: ChatSide, other: ChatSide): string {
  if (other === 'office') return side === 'facility' ? '本社' : facts.company_name;
  return (other === 'facility' ? facts.customer_name : facts.person_name) ?? '';
}

/** The facility is named too, since one parent may have stayed at two. */
export function aboutForFamily(userName: string | null, customerName: string | null): string {
  return userName === null ? 'お問い合わせ' : `${userName} 様（${customerName ?? ''}）`;
}

function aboutOf({ kind, user_name, ward_name, is_contractor, is_user, family_sees }: Facts): string {
  if (kind === ThreadKind.officeFacility)
    return user_name === null ? (ward_name ?? '法人全体') : `${user_name} さんについて`;
  if (user_name === null) return '契約の指定なし';
  if (is_user) return '利用者ご本人';
  if (is_contractor) return `${user_name} さんの契約者`;
  if (kind === ThreadKind.facilityFamily) return `${user_name} さんの以前の契約者`;
  return `${user_name} さんの${family_sees ? 'ご家族（招待）' : '以前の契約者・ご家族'}`;
}

function whyClosed(facts: Facts, side: ChatSide): string | null {
  if (facts.kind === ThreadKind.facilityFamily) {
    if (facts.can_chat !== CanChat.enabled)
      return side === 'family'
        ? 'この病院・施設とのチャットは、現在ご利用いただけません。'
        : 'ご家族とのチャットは「利用しない」設定です。変更は本社へご依頼ください。';
    return facts.is_contractor ? null : '契約者が変わったため、このチャットには送信できません。';
  }
  if (facts.kind === ThreadKind.officeFacility || facts.family_sees) return null;
  return facts.is_user
    ? 'この利用者は契約者ではなく、マイページでこの契約を見られないため、送信できません。契約者または法人へご連絡ください。'
    : 'この方はマイページでこの契約を見られなくなったため、送信できません。';
}

function warningOf({ has_died, has_account }: Facts): string | null {
  if (has_died) return 'この方は死亡が記録されています。SMSでの通知は行いません。';
  return has_account
    ? null
    : 'この方はマイページに未登録です。登録されるまでメッセージは読まれず、SMSでの通知も行いません。';
}
