// A sheet that is older than what clerks have entered since, or that Excel has been at.
import { beforeEach, describe, expect, it } from 'vitest';
import { makeChange } from '@shared/api/stays/changes';
import { changeContractor } from '@shared/api/stays/contracts';
import { withdrawPrice } from '@shared/api/masters/prices';
import { exampleFiles } from '../../testing/examples';
import { csv, importingCompany } from '../../testing/importing';
import { useTestServer } from '../../testing/test-server';

const server = useTestServer();
const has = (text) => expect.stringContaining(text);
const CONTRACT = '契約番号,施設コード,利用者氏名,利用者カナ,メニューコード,開始日';
const PRICE = '施設コード,施設名,メニューコード,メニュー名,区分,料金種別,単価,税区分,適用開始日';
const N1 = 'N1,H001,森 一,モリ ハジメ';
const contracts = (more, ...rows) => csv('c.csv', CONTRACT + more, ...rows);
let office;

beforeEach(async () => {
  server.setClock('2026-10-30');
  office = await importingCompany(server);
  await office.load(...exampleFiles('october'));
});

async function change(number, what) {
  await office.admin.call(makeChange, {
    id: (await office.contractOf(number)).id,
    change: what,
    reason: '訂正',
  });
}
const ownRows = async (table, number) => {
  const { id } = await office.contractOf(number);
  return (await office.rows(table)).filter(({ contract_id }) => contract_id === id);
};

async function expectNoHarm(...files) {
  const before = await office.snapshot();
  const report = await office.load(...files);
  expect(await office.snapshot()).toEqual(before);
  expect(report.effect.months).toEqual([]);
  return report;
}

describe('an empty cell', () => {
  const MORE = ',終了日,支払方法,数量,契約者氏名,住所,部屋,請求先名,備考';
  beforeEach(() =>
    office.load(contracts(MORE, `${N1},A,2026/10/1,2026/10/9,現金,2,森 太郎,札幌市1,301,林 弁,至急`)),
  );

  it.each(['', '9999/12/31', '継続中'])('changes nothing, nor does an end of "%s"', async (end) => {
    await expectNoHarm(contracts(MORE, `${N1},A,2026/10/1,${end},,,,,,,`));
  });

  it('gives way to a word', async () => {
    await office.load(contracts(MORE, `${N1},A,2026/10/1,再開,コンビニ,1,本人,,削除,削除,削除`));
    const contract = await office.contractOf('N1');
    expect(contract).toMatchObject({
      end_on: null,
      payment_type: 1,
      contractor_user_id: contract.user_id,
      bill_recipient: 1,
      note: null,
    });
  });

  it('does not reopen the stay through a line that is new', async () => {
    await office.load(contracts(',終了日', `${N1},A,2026/10/1,`, `${N1},D,2026/10/3,`));
    expect((await office.contractOf('N1')).end_on).toBe('2026-10-09');
  });

  it("does not give the user's address to the contractor", async () => {
    await expectNoHarm(contracts(',契約者氏名,住所', `${N1},A,2026/10/1,,旭川市9`));
  });
});

describe('what a clerk withdrew', () => {
  it('stays away when the same files come again, until a row says 復活', async () => {
    const [exclusion] = await ownRows('exclusions', 'K004');
    const [distribution] = await ownRows('distributions', 'K005');
    const option = (await ownRows('contract_details', 'K004')).at(-1);
    const price = (await office.rows('prices')).find(({ valid_from }) => valid_from > '2026-10-01');
    await change('K004', { kind: 'cancel_exclusion', exclusion_id: exclusion.id });
    await change('K005', { kind: 'cancel_distribution', distribution_id: distribution.id });
    await change('K004', { kind: 'cancel_detail', detail_id: option.id });
    await change('K001', { kind: 'start', start_on: '2026-09-22' });
    await change('K001', { kind: 'move', start_on: '2026-10-20', room: '999' });
    await change('K001', { kind: 'end', end_on: '2026-10-25', end_reason: 1 });
    await change('K002', { kind: 'cancel_contract' });
    await office.admin.call(withdrawPrice, { id: price.id, version: price.version, reason: '誤り' });

    const { notices } = await expectNoHarm(...exampleFiles('october'));
    expect(notices.filter(({ message }) => message.includes('復活'))).toHaveLength(5);

    const lines = exampleFiles('october')
      .find(({ name }) => name === 'exclusions.csv')
      .bytes.toString()
      .trim()
      .split('\n');
    await office.load(csv('e.csv', `${lines[0]},取込指示`, `${lines[1]},復活`));
    expect(await ownRows('exclusions', 'K004')).toMatchObject([{ start_on: exclusion.start_on }]);
  });

  it.each(['森 太郎', ''])(
    'includes a contractor "%s", with their address and bank account',
    async (name) => {
      const file = contracts(
        ',契約者氏名,住所,支払方法,銀行コード,支店コード,預金種目,口座番号,口座名義',
        `${N1},A,2026/10/1,${name},札幌市1,口座振替,0005,001,普通,0012345,モリ`,
      );
      await office.load(file);
      const { id, version } = await office.contractOf('N1');
      const contractor = { name: '森 次郎', kana: 'モリ ジロウ', address: '旭川市2' };
      await office.admin.call(changeContractor, { id, version, relationship: 3, contractor, reason: '交代' });
      await expectNoHarm(file);
    },
  );
});

it('does not write a stranger over a person, who would hand them their bank account', async () => {
  const file = contracts(',契約者氏名', 'K001,H001,佐藤 花子,サトウ ハナコ,A,2026-09-20,佐藤 次郎');
  expect(await office.errorsOf(file)).toEqual([[2, '契約者氏名', has('佐藤 一郎')]]);
});

describe('a code without its zeros', () => {
  const files = (zeros) => [
    csv('p.csv', PRICE, `${zeros}7,あおば病院,${zeros}1,標準,基本,都度,500,標準,2026/4/1`),
    contracts(',利用者コード', `${zeros}12,${zeros}7,林 茂,ハヤシ シゲル,${zeros}1,2026/10/1,${zeros}5`),
    csv(
      'd.csv',
      '配布番号,契約番号,メニューコード,配布日,数量',
      `${zeros}3,${zeros}12,${zeros}1,2026/10/2,1`,
    ),
    csv('m.csv', '入金番号,契約番号,入金日,入金額', `${zeros}9,${zeros}12,2026/10/2,100`),
  ];

  it.each([
    ['00', ''],
    ['', '00'],
    ['000', '0'],
  ])('is the stored one: "%s", then "%s"', async (first, second) => {
    await office.load(...files(first));
    const { repairs } = await expectNoHarm(...files(second));
    expect(repairs).toContainEqual({ what: '契約番号の先頭の0', count: 3 });
  });

  it('is one code within an import too', async () => {
    await office.load(...files(''), ...files('00'));
    await expectNoHarm(...files('00'));
    expect([await office.contractOf('12'), (await office.contractOf('0012')).id]).toEqual([
      undefined,
      expect.any(Number),
    ]);
  });

  it('is refused, naming both, where it stands for something else', async () => {
    await office.load(...files('00'));
    const errors = await office.errorsOf(
      csv('p.csv', PRICE, '7,別の病院,A,Aプラン,基本,日額,500,標準,2026/4/1'),
      contracts('', '12,007,森 二,モリ ジ,001,2026/10/1'),
      csv('m.csv', '入金番号,契約番号,入金日,入金額', '9,0012,2026/10/2,200'),
    );
    for (const both of [/7 は.*007/, /12 は.*0012/, /9 は 009/]) expect(errors.join('\n')).toMatch(both);
  });
});

it('refuses what the forms refuse: an end before goods that are charged, and an address with no town', async () => {
  await office.load(contracts('', `${N1},A,2026/10/1`));
  const slippers = { menu_id: office.company.menus.S, quantity: 1, distributed_on: '2026-10-20' };
  await change('N1', { kind: 'distribute', ...slippers });
  expect(await office.errorsOf(contracts(',終了日', `${N1},A,2026/10/1,2026/10/19`))).toEqual([
    [2, '終了日', has('2026/10/20 の配布')],
  ]);
  expect(await office.errorsOf(contracts(',住所', `${N1},A,2026/10/1,三丁目2-3`))).toEqual([
    [2, '住所', has('市区町村')],
  ]);
});
