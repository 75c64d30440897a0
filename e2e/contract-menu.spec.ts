import { editableContract } from './desktop/steps';
import { expect, test } from './support/fixtures';
import { button, heading, section } from './support/page-parts';

test('every item of the contract side menu leads to its contract, and 戻る leads back', async ({
  page,
  demo,
}) => {
  const menu = page.getByRole('navigation', { name: '契約メニュー' });
  const item = (name) => menu.getByRole('link', { name, exact: true });
  const labels = async () =>
    (await menu.getByRole('link').allTextContents()).map((text) => text.replace(/Alt\+.$/, ''));
  await demo.openAs(10, '/contracts');
  await expect(heading(page)).toHaveText('契約一覧');
  const id = await editableContract(page);
  const { user, contractor, contract_no } = (
    await (await page.request.get(`${demo.url}/api/contracts/${id}`)).json()
  ).data;
  const chatWith = (name) => expect(page.getByRole('heading', { level: 2, name }).first()).toBeVisible();
  const titled = (title) => () => expect(heading(page)).toHaveText(title);

  const pages = {
    async 利用者チャット() {
      await chatWith(user.name);
      await expect(page.getByRole('main')).toContainText('契約者または法人へご連絡ください');
      await expect(section(page, '契約の概要').getByRole('link')).toHaveText([
        contract_no,
        '契約者とチャット',
        '法人とチャット',
      ]);
    },
    利用者問い合わせ: titled(`${user.name}の問い合わせ`),
    契約者チャット: () => chatWith(contractor.name),
    契約者問い合わせ: titled(`${contractor.name}の問い合わせ`),
    '入荷・出荷': titled(`${user.name}の入荷・出荷`),
    配布履歴: titled(`${user.name}の配布履歴`),
    '請求・入金・売掛': titled(`${user.name}の請求・入金`),
    操作ログ: titled(`${user.name}の操作ログ`),
  };
  const dialogs = ['利用者情報編集', '契約者情報編集', '契約編集', '契約者変更'];
  const others = ['契約詳細', '契約追加', '戻る'];
  await demo.open(`/contracts/${id}`);
  await expect(menu).toContainText(contract_no);
  expect((await labels()).sort()).toEqual([...Object.keys(pages), ...dialogs, ...others].sort());

  for (const [name, arrived] of Object.entries(pages)) {
    await test.step(name, async () => {
      await item(name).click();
      await arrived();
      await expect(menu).toContainText(contract_no);
      await expect(item(name)).toHaveAttribute('aria-current', 'page');
      await item('戻る').click();
      await expect(heading(page)).toHaveText(user.name);
    });
  }
  for (const name of dialogs) {
    await item(name).click();
    await button(page.getByRole('dialog', { name }), 'キャンセル').click();
  }
  await item('契約追加').click();
  await expect(page.getByRole('combobox', { name: '利用者', exact: true })).toHaveValue(user.name);

  const ofRoleTen = /利用者チャット|契約者チャット|問い合わせ|操作ログ/;
  for (const role of [25, 35]) {
    await demo.openAs(role, '/contracts/1');
    await expect(item('配布履歴')).toBeVisible();
    await expect(item('請求・入金・売掛')).toBeVisible();
    expect((await labels()).filter((label) => ofRoleTen.test(label))).toEqual([]);
    await expect(item('本社とチャット')).toHaveCount(role === 35 ? 1 : 0);
  }
  await item('本社とチャット').click();
  await expect(section(page, '契約の概要')).toContainText('C000001');
  await item('契約詳細').click();
  await expect(heading(page)).toHaveText('佐藤 花子');
});
