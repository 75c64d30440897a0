import type { createPerson as createEndpoint } from '@shared/api/people/persons';
import type { Input } from '@shared/api/kit/endpoint';
import { PaymentType } from '@shared/enums/billing';
import { BankAccountType, MandateStatus } from '@shared/enums/contracts';
import { CollateStatus, Gender, Relationship } from '@shared/enums/people';
import { addDays } from '@shared/japanese/calendar';
import { createContract } from '../../modules/stays/contracts/create-contract';
import { relocateUser } from '../../modules/stays/relocations/relocate-user';
import { judgePair } from '../../modules/stays/collation/judge-pair';
import { mergePeople } from '../../modules/stays/collation/merge-people';
import { previewMerge } from '../../modules/stays/collation/preview-merge';
import { createPerson } from '../../modules/people/persons/create-person';
import { recordDeath } from '../../modules/stays/changes/deaths/record-death';
import { MIDORI, SAKURA } from '../cast/operators';
import type { Script, Stage } from '../stage';

type Fields = Input<typeof createEndpoint>;

const { female, male } = Gender;
const KUNITACHI = { postal_code: '1860004', address: '東京都国立市中8-6-2' };

/** One pair for each way in which a person comes to be registered twice. */
const DUPLICATES: readonly [Fields, Fields][] = [
  [
    { name: '渡邊 トメ', kana: 'ワタナベ トメ', birthday: '1934-02-11', gender: female, ...KUNITACHI },
    { name: '渡部 とめ', kana: 'ワタナベ トメ', birthday: '1934-02-11', phone: '0440020001' },
  ],
  [
    { name: '齋藤 京子', kana: 'サイトウ キョウコ', mobile: '09000020002', ...KUNITACHI },
    { name: '斉藤 京子', kana: 'サイトウ キヨウコ', birthday: '1961-09-30', mobile: '09000020002' },
  ],
  [
    { name: '野口 真由美', kana: 'ノグチ マユミ', birthday: '1970-05-18', mobile: '09000020003' },
    { name: '笹川 真由美', kana: 'ササガワ マユミ', birthday: '1970-05-18', mobile: '09000020003' },
  ],
];

/** Duplicates, a merge, a transfer and a death. They follow today's import, whose codes they must not take. */
export const people: Script = (stage) => [
  {
    on: stage.today,
    async play() {
      stage.date = addDays(stage.today, -1);
      for (const fields of DUPLICATES.flat()) await add(stage, fields);
      await dismissNamesakes(stage);
      await mergeReadmission(stage);
      await transfer(stage);
      await death(stage);
    },
  },
];

async function add(stage: Stage, fields: Fields): Promise<number> {
  return (await stage.call(createPerson, fields, stage.clerk)).data.id;
}

/** A plan at a facility's first ward, as a contract or a transfer names it. */
async function placeAt(
  { db, companyId }: Stage,
  { code }: { code: string },
): Promise<Record<'customer_id' | 'ward_id' | 'plan_id', number>> {
  return db
    .selectFrom('customers')
    .innerJoin('wards', 'wards.customer_id', 'customers.id')
    .innerJoin('menus', 'menus.company_id', 'customers.company_id')
    .select(['customers.id as customer_id', 'wards.id as ward_id', 'menus.id as plan_id'])
    .where('customers.company_id', '=', companyId)
    .where('customers.code', '=', code)
    .where('menus.code', '=', 'A')
    .orderBy('wards.id')
    .executeTakeFirstOrThrow();
}

async function admit(
  stage: Stage,
  user_id: number,
  rest: Partial<Input<typeof createContract.endpoint>> = {},
): Promise<number> {
  const application = {
    ...(await placeAt(stage, SAKURA)),
    user_id,
    room: '310',
    relationship: Relationship.self,
    payment_type: PaymentType.store,
    start_on: addDays(stage.today, -12),
    reason: '申込書の到着が遅れたため',
    ...rest,
  };
  return (await stage.call(createContract, application, stage.clerk)).data.id;
}

async function dismissNamesakes(stage: Stage): Promise<void> {
  const name = { name: '宮本 勇', kana: 'ミヤモト イサム', postal_code: '1900012' };
  const person_id = await add(stage, {
    ...name,
    birthday: '1938-06-02',
    address: '東京都立川市曙町7-1-4 曙の家201',
  });
  const other_id = await add(stage, {
    ...name,
    address: '東京都立川市曙町7-1-4 曙の家308',
    mobile: '09000020004',
  });
  await stage.call(judgePair, { person_id, other_id, status: CollateStatus.dismissed }, stage.clerk);
}

async function mergeReadmission(stage: Stage): Promise<void> {
  const known = { kana: 'ハマダ フミ', birthday: '1935-12-01', gender: female };
  const to_id = await add(stage, { ...known, name: '濱田 フミ', ...KUNITACHI });
  const from_id = await add(stage, { ...known, name: '浜田 フミ', phone: '0440020005' });
  await admit(stage, from_id);
  const { fingerprint } = (await stage.call(previewMerge, { from_id, to_id })).data;
  const reason = '入院時に重ねて登録。ご家族に電話で確認';
  await stage.call(mergePeople, { from_id, to_id, fingerprint, take: ['phone'], reason });
}

async function transfer(stage: Stage): Promise<void> {
  const user = {
    name: '堀内 義雄',
    kana: 'ホリウチ ヨシオ',
    birthday: '1941-04-23',
    gender: male,
    ...KUNITACHI,
  };
  const id = await admit(stage, await add(stage, user));
  const arrival = { ...(await placeAt(stage, MIDORI)), room: '112', start_on: stage.date };
  await stage.call(relocateUser, { id, ...arrival, reason: 'リハビリのため転院' }, stage.clerk);
}

async function death(stage: Stage): Promise<void> {
  const id = await add(stage, {
    name: '桑原 清',
    kana: 'クワバラ キヨシ',
    birthday: '1931-01-27',
    gender: male,
  });
  await admit(stage, id, {
    relationship: Relationship.child,
    contractor: { name: '桑原 洋子', kana: 'クワバラ ヨウコ', mobile: '09000020006', ...KUNITACHI },
    start_on: stage.on(-1, 20),
    payment_type: PaymentType.debit,
    mandate: {
      ...{
        bank_code: '0001',
        branch_code: '001',
        account_type: BankAccountType.ordinary,
        account_number: '0020006',
      },
      ...{ holder: 'クワバラ キヨシ', status: MandateStatus.active },
    },
  });
  await stage.call(recordDeath, { id, version: 1, died_on: stage.date }, stage.clerk);
}
