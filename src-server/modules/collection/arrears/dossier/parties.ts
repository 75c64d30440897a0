// Who owes, and on what footing.
import { PayerKind } from '@shared/enums/payers';
import { Relationship } from '@shared/enums/people';
import { formatAddress, formatDate, formatInstant, formatYen } from '@shared/japanese/format';
import { dateInJapan } from '@shared/japanese/calendar';
import { formatPhone } from '@shared/japanese/phone';
import { groupBy, indexBy, present, unique } from '@shared/kit/collections';
import type { Context } from '@server/core/context';
import { find } from '@server/core/records';
import { isAnyOf } from '@server/db/bulk';
import type { ContractId } from '@server/db/known';
import type { Row } from '@server/db/schema';
import { loadAddressees } from '@server/modules/billing/payers/addressees';
import { issuerOf } from '../plan-reminders';
import type { FullStanding } from '../standings';
import type { Chapter } from './draw-dossier';

const FACTS = [
  { label: '', width: 34 },
  { label: '', width: 140 },
];

const joined = (...parts: (string | null | undefined)[]): string => parts.filter(Boolean).join('　');

export async function summary(ctx: Context, payer: FullStanding, writtenOff: number): Promise<Chapter> {
  const issuer = await issuerOf(ctx);
  const to = present((await loadAddressees(ctx.db, [payer.id]))[0]);
  const facts = {
    作成: joined(formatInstant(ctx.now), ctx.actor.name),
    請求元: joined(
      issuer.name,
      formatAddress(issuer.postal_code, issuer.address),
      issuer.phone && formatPhone(issuer.phone),
    ),
    請求先: payer.label,
    現在の送付先: joined(to.recipient_name, formatAddress(to.recipient_postal_code, to.recipient_address)),
    連絡先: joined(payer.contact_name, payer.phone && formatPhone(payer.phone)),
    残高: `${formatYen(payer.balance)}（うち期限超過 ${formatYen(payer.overdue_amount)}）`,
    ...(writtenOff > 0 && { 貸倒処理済み: `${formatYen(writtenOff)}（残高には含みません）` }),
  };
  return { title: '当事者と残高', columns: FACTS, rows: Object.entries(facts).map((cells) => ({ cells })) };
}

function describe(person: Row<'people'>): string {
  const phones = [person.mobile, person.phone].map((phone) => phone && formatPhone(phone));
  return joined(
    `${person.name}（${person.kana}）`,
    person.birthday && `${formatDate(person.birthday)}生`,
    formatAddress(person.postal_code, person.address),
    ...phones,
    person.died_on && `${formatDate(person.died_on)} 死亡`,
  );
}

/** A facility owes under its own agreement, so its users' contracts and families are left out. */
export async function contractsAndConsents(ctx: Context, payer: FullStanding): Promise<Chapter[]> {
  if (payer.kind === PayerKind.facility) return [];
  const contracts = await ctx
    .from('contracts')
    .innerJoin('customers', 'customers.id', 'contracts.customer_id')
    .selectAll('contracts')
    .select('customers.name as customer_name')
    .where(
      'contracts.id',
      'in',
      ctx.from('payer_contracts').select('contract_id').where('payer_id', '=', payer.id),
    )
    .orderBy('contracts.id')
    .execute();
  // An office, or a relative who pays a share, is no party to the contract either.
  const { contract_id: ownId, person_id } = await find(ctx, 'payers', payer.id);
  const signed = contracts.filter(
    ({ id, contractor_user_id }) => id === ownId || (person_id !== null && contractor_user_id === person_id),
  );
  const ids = signed.map(({ id }) => id);
  const personIds = contracts.flatMap(({ user_id, contractor_user_id }) => [
    user_id,
    contractor_user_id ?? user_id,
  ]);
  const people = indexBy(
    await ctx.from('people').selectAll().where(isAnyOf('people.id', personIds)).execute(),
    ({ id }) => id,
  );
  const former = groupBy(
    await ctx
      .from('former_contractors')
      .selectAll()
      .where(isAnyOf('contract_id', ids))
      .orderBy('id')
      .execute(),
    ({ contract_id }) => contract_id,
  );

  const rows = contracts.map((contract) => {
    const { id, user_id, contractor_user_id: signerId, relationship, start_on, end_on } = contract;
    const period =
      start_on === null ? '' : `${formatDate(start_on)}〜${end_on === null ? '' : formatDate(end_on)}`;
    const cells = [contract.contract_no, contract.customer_name, period];
    const user = present(people.get(user_id));
    if (!ids.includes(id)) return { cells, notes: [`利用者：${user.name}`] };
    const signer =
      signerId === null
        ? '未定'
        : signerId === user_id
          ? '利用者本人'
          : describe(present(people.get(signerId)));
    return {
      cells,
      notes: [
        `利用者：${describe(user)}`,
        `現在の契約者：${joined(signer, signerId !== user_id && relationship !== null ? `続柄 ${Relationship.labelOf(relationship)}` : null)}`,
        ...(former.get(id) ?? []).map(
          ({ name, left_at }) =>
            `以前の契約者：${name}${left_at ? `（${formatDate(dateInJapan(left_at))}まで）` : ''}`,
        ),
      ],
    };
  });
  const columns = [
    { label: '契約番号', width: 34 },
    { label: '施設', width: 90 },
    { label: '利用期間', width: 50 },
  ];
  const numbers = new Map(signed.map(({ id, contract_no }) => [id, contract_no]));
  return [{ title: '契約', columns, rows }, ...(signed.length > 0 ? await consents(ctx, numbers) : [])];
}

/** Everyone's, since a former contractor's consent is what their part of the debt rests on. */
async function consents(ctx: Context, numbers: ReadonlyMap<ContractId, string>): Promise<Chapter[]> {
  const given = await ctx
    .from('consents')
    .selectAll()
    .where(isAnyOf('contract_id', [...numbers.keys()]))
    .orderBy('id')
    .execute();
  const terms = await ctx
    .from('agreed_terms')
    .selectAll()
    .where(isAnyOf('version', unique(given.map(({ terms_version }) => terms_version))))
    .orderBy('version')
    .execute();
  const columns = [
    { label: '契約番号', width: 34 },
    { label: '同意した日時', width: 36 },
    { label: '同意した人', width: 70 },
    { label: '確認した携帯番号', width: 34 },
  ];
  const rows = given.map((consent) => ({
    cells: [
      present(numbers.get(consent.contract_id)),
      formatInstant(consent.agreed_at),
      `${consent.signer_name}（${Relationship.labelOf(consent.relationship)}）`,
      formatPhone(consent.mobile),
    ],
    notes: [consent.prices, consent.rules, `利用規約の版：${consent.terms_version}`],
  }));
  const texts = terms.map(({ version, body }) => ({ cells: ['版', version], notes: [body] }));
  return [
    { title: '申込みの同意（書面の申込書は含みません）', columns, rows },
    ...(texts.length > 0 ? [{ title: '同意した利用規約', columns: FACTS, rows: texts }] : []),
  ];
}
