import { beforeEach, expect, it } from 'vitest';
import { compareTotals } from '@shared/api/imports/comparison';
import { customers } from '@shared/api/masters/partners';
import { exampleFiles } from '../../testing/examples';
import { csv, importingCompany } from '../../testing/importing';
import { useTestServer } from '../../testing/test-server';

const server = useTestServer();
const has = (text) => expect.stringContaining(text);
const [baseContracts, basePrices] = exampleFiles('spreadsheets/base');
const CONTRACT = '契約番号,施設コード,利用者氏名,利用者カナ,メニューコード,開始日';
let office;

beforeEach(async () => {
  server.setClock('2026-11-20');
  office = await importingCompany(server);
});

it('takes facilities with their form’s fields, and its own export of them', async () => {
  await office.company.insert('relations', { name: '見本リネン' });
  const head = '施設コード,施設名,種別,病床数,郵便番号,住所,請求方法,関係会社,QR申込み';
  const facilities = csv(
    'f.csv',
    head,
    'H001,さくら中央病院,老健,120床,600001,札幌市1,関係会社,見本リネン,しない',
    'X2,ひだまり苑,,,,,,,',
  );
  await office.load(basePrices, facilities);
  expect((await office.rows('customers')).slice(-2)).toMatchObject([
    {
      customer_type: 2,
      beds: 120,
      postal_code: '0600001',
      bill_type: 3,
      relation_id: expect.any(Number),
      can_qr_entry: 0,
    },
    { customer_type: 1, beds: null, bill_type: 1, can_qr_entry: 1 },
  ]);
  const bytes = await office.admin.call(customers.csv, {});
  expect(await office.check({ name: 'f.csv', bytes })).toMatchObject({
    errors: [],
    files: [{ unchanged: 3 }],
  });
  expect(
    await office.errorsOf(csv('f.csv', head, 'X2,ひだまり苑,,,,,関係会社,,', 'X3,あおば,,,,,,よそ,')),
  ).toEqual([
    [2, '関係会社', has('必要')],
    [3, '関係会社', has('登録されていません')],
  ]);
});

it('takes a guardian’s address, sizes and notes', async () => {
  const file = csv(
    'c.csv',
    `${CONTRACT},住所,請求先名,請求先郵便番号,請求先住所,サイズ,備考`,
    'N1,H001,森 一,モリ,A,2026/10/1,札幌市1,林 弁 様,070-0001,旭川市2,Ｍ,月末に電話',
    'N1,H001,森 一,モリ,W,2026/10/1,,,,,,冷やさない',
    'N2,H001,森 二,モリ,A,2026/10/1,札幌市3,本人,,,Mサイズ,',
  );
  await office.load(basePrices, file);
  expect((await office.check(file)).files).toMatchObject([{ unchanged: 3 }]);
  expect((await office.contractOf('N1')).note).toBe('月末に電話\n冷やさない');
  const [size, ...others] = await office.rows('specs');
  expect([size.name, others]).toEqual(['M', []]);
  expect((await office.rows('contract_details')).map(({ spec_id }) => spec_id)).toEqual([
    size.id,
    null,
    size.id,
  ]);
  expect((await office.rows('menus')).find(({ code }) => code === 'A').type_id).toBe(size.type_id);
  expect(await office.close('2026-10')).toMatchObject({
    N1: { recipient_name: '林 弁', recipient_postal_code: '0700001', recipient_address: '旭川市2' },
    N2: { recipient_name: '森 二', recipient_address: '札幌市3' },
  });
});

it('keeps each opening balance with its own due date, and settles the oldest first', async () => {
  const balances = (...rows) => csv('o.csv', '契約番号,基準日,繰越残高,支払期限', ...rows);
  const both = ['K001,2026/9/30,900,2026/9/30', 'K001,2026/9/30,700,2026/6/30'];
  await office.load(basePrices, baseContracts, balances(...both));
  await office.load(
    balances(...both),
    csv('m.csv', '入金番号,契約番号,入金日,入金額', 'P1,K001,2026/11/1,750'),
  );
  expect(await office.rows('open_items')).toMatchObject([{ remaining: 850 }]);

  const later = 'K001,2026/10/31,850,';
  expect(await office.errorsOf(balances(later))).toEqual([[2, '繰越残高', has('ファイルにありません')]]);
  expect((await office.load(balances(...both, later))).files).toMatchObject([{ added: 1, unchanged: 2 }]);
});

it.each(['inclusive', 'exclusive'])(
  'lists each contract whose old total differs, with %s prices',
  async (tax_basis) => {
    office = await importingCompany(server, { tax_basis });
    await office.load(basePrices, baseContracts);
    const [k1, k2, k3] = [5_500, 11_000, 2_200].map((yen) =>
      tax_basis === 'inclusive' ? yen : (yen * 11) / 10,
    );
    const files = [
      csv(
        '旧.csv',
        '契約No,氏名,対象月,ご請求額',
        `K001,佐藤 花子,2026/10,${k1}`,
        'K001,佐藤 花子,2026/9,1',
        `K002,後藤 京子,2026/10,${k2 - 550}`,
        'K009,森 一,2026/10,100',
        '合計,,,99999',
      ),
    ];
    const expected = {
      agreeing: 1,
      ours: k1 + k2 + k3,
      differences: [
        { contract_no: 'K003', theirs: null, ours: k3 },
        {
          contract_no: 'K002',
          contract_id: (await office.contractOf('K002')).id,
          theirs: k2 - 550,
          ours: k2,
        },
        { contract_no: 'K009', contract_id: null, theirs: 100, ours: null },
      ],
    };
    const compare = () => office.admin.data(compareTotals, { month: '2026-10', files });
    expect(await compare()).toMatchObject({ ...expected, closed: false });
    await office.close('2026-10');
    expect(await compare()).toMatchObject({ ...expected, closed: true });
  },
);
