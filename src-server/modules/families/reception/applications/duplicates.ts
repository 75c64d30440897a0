import { sql, type SqlBool } from 'kysely';
import type { Review } from '@shared/api/families/applications';
import { ProcessStatus } from '@shared/enums/contracts';
import type { IsoDate, Period } from '@shared/japanese/calendar';
import { formatPeriod } from '@shared/japanese/format';
import type { Context } from '@server/core/context';
import { isAnyOf } from '@server/db/bulk';
import type { ContractId, PersonId } from '@server/db/known';
import type { Row } from '@server/db/schema';
import { nameContains } from '@server/core/person-keys';

type Person = Row<'people'>;

const SHOWN = 5;

/** The same name or reading, unless the birthdays are known to differ. */
function lookalikesOf(ctx: Context, person: Person, except: readonly PersonId[]): Promise<Person[]> {
  const { name, name_key, kana, kana_key, birthday } = person;
  return ctx
    .from('people')
    .selectAll()
    .where((eb) =>
      eb.or([
        eb.and([nameContains(name), eb('name_key', '=', name_key)]),
        ...(kana === null ? [] : [eb('kana_key', '=', kana_key)]),
      ]),
    )
    .where('id', 'not in', except)
    .$if(birthday !== null, (query) =>
      query.where((eb) => eb('birthday', 'is', null).or('birthday', '=', birthday)),
    )
    .orderBy((eb) => eb('birthday', 'is', null))
    .orderBy('id', 'desc')
    .limit(SHOWN)
    .execute();
}

function describe(role: string, person: Person, other: Person): Review['duplicates'][number] {
  const alike = {
    氏名: other.name_key === person.name_key,
    フリガナ: person.kana !== null && other.kana_key === person.kana_key,
    生年月日: person.birthday !== null && other.birthday === person.birthday,
    電話番号: [person.phone, person.mobile].some(
      (number) => number !== null && [other.phone, other.mobile].includes(number),
    ),
  };
  const shared = Object.entries(alike).flatMap(([label, same]) => (same ? label : []));
  return {
    text: `${role}は、登録済みの ${other.name}（${other.code}）と${shared.join('・')}が同じです`,
    contract_id: null,
  };
}

/** Contracts that would bill the same days again, then people who may be on file twice. */
export async function duplicatesOf(
  ctx: Context,
  contractId: ContractId,
  { start_on, end_on }: Period,
  user: Person,
  contractor: Person | null,
): Promise<Review['duplicates']> {
  const own = [user.id, contractor?.id ?? user.id];
  const likeUser = await lookalikesOf(ctx, user, own);
  const signer = contractor?.id === user.id ? null : contractor;
  const likeSigner = signer
    ? (await lookalikesOf(ctx, signer, own)).map((other) => describe('契約者', signer, other))
    : [];

  const overlapping = await ctx
    .from('contracts')
    .innerJoin('customers', 'customers.id', 'contracts.customer_id')
    .select(['contracts.id', 'contract_no', 'user_id', 'start_on', 'end_on', 'customers.name'])
    .$narrowType<{ start_on: IsoDate }>()
    .where(isAnyOf('user_id', [user.id, ...likeUser.map(({ id }) => id)]))
    .where('contracts.id', '<>', contractId)
    .where('process_status', '<>', ProcessStatus.cancelled)
    .where(
      sql<SqlBool>`daterange(start_on, end_on, '[]') && daterange(${start_on}::date, ${end_on}::date, '[]')`,
    )
    .orderBy('contracts.id')
    .execute();

  return [
    ...overlapping.map((other) => ({
      text: `${other.user_id === user.id ? 'この利用者' : '同名の利用者'}の契約 ${other.contract_no}（${other.name} ${formatPeriod(other)}）と期間が重なります`,
      contract_id: other.id,
    })),
    ...likeUser.map((other) => describe('利用者', user, other)),
    ...likeSigner,
  ];
}
