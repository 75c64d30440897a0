import { updateAccount } from '@shared/api/office/accounts';
import { knownFields } from '@shared/api/kit/known-fields';
import { expect, expectAccessible, LOGINS, PASSWORD, test } from './support/fixtures';
import { button, figure, heading, rowsOf } from './support/page-parts';

test('with no mail server, a link is handed over, a token is issued, and the log tells of both', async ({
  page,
  office,
}) => {
  const running = await office();
  await running.openAs(10, '/user/create');
  await page.getByLabel('氏名').fill('西村 香織');
  await page.getByLabel('メールアドレス').fill('syscon@example.test');
  await button(page, '招待する').click();
  await expect(page.getByText('このメールアドレスは登録できません')).toBeVisible();
  await page.getByLabel('メールアドレス').fill('nishimura@example.test');
  await page.keyboard.press('Enter');
  const link = await page.getByRole('textbox', { name: 'パスワード設定のリンク' }).inputValue();
  await button(page, '控えました').click();
  await expect(heading(page)).toHaveText('西村 香織');

  await page.getByRole('link', { name: 'APIトークン' }).click();
  await button(page, 'トークンを発行').click();
  await page.getByRole('dialog').getByLabel('名前').fill('会計');
  await button(page, '発行する').click();
  const token = await page.getByRole('textbox', { name: '発行したトークン' }).inputValue();
  const read = async () =>
    (await fetch(`${running.url}/api/contracts`, { headers: { authorization: `Bearer ${token}` } })).status;
  expect(await read()).toBe(200);
  await button(page, '控えました').click();
  await button(page, '会計を失効').click();
  await button(page, '失効する').click();
  await expect(button(page, '会計を失効')).toBeHidden();
  await expect.poll(read).toBe(401);

  await page.getByRole('link', { name: '操作ログ' }).click();
  await expect(rowsOf(page, '操作ログの一覧').first()).toContainText('APIトークンを失効');
  await expect(figure(page, '権限')).toHaveText('本社担当者');

  await page.goto(link);
  await page.getByLabel('新しいパスワード').fill(PASSWORD);
  await button(page, '設定する').click();
  await expect(page.getByText('パスワードを設定しました')).toBeVisible();
});

test("a facility changes a nurse's wards and role, and disables her", async ({ page, demo }) => {
  await demo.openAs(30, '/customer-user-roles');
  const row = rowsOf(page, 'アカウントの一覧').filter({ hasText: '藤井 美咲' });
  await row.getByRole('link').click();
  await page.getByRole('checkbox').first().uncheck();
  await button(page, '保存').click();
  await expect(row).not.toContainText('、');

  await row.getByRole('link').click();
  // The list has a filter of the same name.
  await expect(button(page, '保存')).toBeVisible();
  await page.getByRole('combobox', { name: '権限' }).selectOption('法人管理者');
  await button(page, '保存').click();
  await expect(row).toContainText(/法人管理者.*すべての病棟/);

  await page.getByRole('link', { name: '職員アカウント' }).click();
  await expect(heading(page)).toHaveText('職員アカウント');
  await row.getByRole('link').click();
  await button(page, 'その他の操作').click();
  await page.getByRole('menuitem', { name: '無効にする' }).click();
  await button(page, '無効にする').click();
  await expect(page.getByText('アカウントを無効にしました')).toBeVisible();
});

test("a change of wards or role, and a company's stop, reach a screen that is open", async ({
  page,
  demo,
  request,
}) => {
  const headers = { 'x-requested-with': 'XMLHttpRequest' };
  async function api(path, data, method = data ? 'PUT' : 'GET') {
    const response = await request.fetch(`${demo.url}/api${path}`, { method, data, headers });
    expect(response.status(), path).toBe(200);
    return (await response.json()).data;
  }
  await api('/login', { ...LOGINS[10], password: PASSWORD }, 'POST');
  await demo.openAs(35, '/contracts');
  const { id, company_id, ward_ids } = await (await page.request.get(`${demo.url}/api/auth-user`)).json();
  const grant = async (rights) =>
    api(
      `/accounts/${id}`,
      knownFields(updateAccount.input, { ...(await api(`/accounts/${id}`)), ...rights }),
    );
  const rows = rowsOf(page, '契約の一覧');
  await expect(rows.first()).toBeVisible();
  const before = await rows.allTextContents();

  await grant({ role: 35, ward_ids: ward_ids.slice(1) });
  await expect.poll(() => rows.allTextContents()).not.toEqual(before);
  await grant({ role: 30, ward_ids: [] });
  await expect(page.getByRole('link', { name: '職員アカウント' })).toBeVisible();

  const { version } = await api(`/companies/${company_id}`);
  await api(`/companies/${company_id}/status`, {
    version,
    system_status: 2,
    stop_notice: '18時に再開します',
  });
  await expect(page.getByText('18時に再開します')).toBeVisible();
  await expectAccessible(page);
});
