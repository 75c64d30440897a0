import { TOTP } from 'otpauth';
import { changePassword } from '@shared/api/office/account-security';
import { startMailServer } from '../src-server/testing/mail-server';
import { expect, expectAccessible, LOGINS, PASSWORD, test } from './support/fixtures';

const EXPIRED = 'ログインセッションが切れました。再度ログインしてください。';
const NEW_PASSWORD = 'a-brand-new-password';

const button = (page, name) => page.getByRole('button', { name, exact: true });
const heading = (page) => page.getByRole('heading', { level: 1 });

async function signIn(page, role, password = PASSWORD) {
  await page.getByLabel(role === 40 ? '携帯番号' : 'メールアドレス').fill(LOGINS[role].login);
  await page.getByLabel('パスワード', { exact: true }).fill(password);
  await page.keyboard.press('Enter');
}

async function chooseFromProfile(page, name) {
  await page.locator('header [aria-haspopup=menu]').click();
  await page.getByRole('menuitem', { name }).click();
}

/** Sets up TOTP from the password screen, and gives the app and the recovery codes. */
async function setUpTotp(page) {
  const dialog = page.getByRole('dialog');
  await button(page, '2段階認証を設定').click();
  await dialog.getByLabel('パスワード').fill(PASSWORD);
  await button(page, '次へ').click();
  await expect(dialog.getByRole('img', { name: /QRコード/ })).toBeVisible();
  await expectAccessible(page);
  const app = new TOTP({ secret: (await dialog.locator('code').innerText()).replace(/\s/g, '') });
  await dialog.getByLabel('確認コード').fill(app.generate());
  await button(page, '登録する').click();
  await expect(dialog.getByRole('listitem')).toHaveCount(10);
  await expectAccessible(page);
  const codes = await dialog.getByRole('listitem').allInnerTexts();
  await button(page, '控えました').click();
  return { app, codes };
}

test('each staff role signs in from the home page, and logs out to its own login', async ({ page, demo }) => {
  const labels = {
    10: 'システム管理者',
    20: '本社管理者',
    25: '本社担当者',
    30: '法人管理者',
    35: '法人担当者',
  };
  for (const [role, label] of Object.entries(labels)) {
    const { type } = LOGINS[role];
    await demo.open('/');
    await page.getByRole('link', { name: type === 'company' ? '本社ログイン' : '法人ログイン' }).click();
    await signIn(page, role);
    await expect(page).toHaveURL(`${demo.url}/dashboard`);
    await expect(page.getByRole('banner')).toContainText(label);
    await chooseFromProfile(page, 'ログアウト');
    await expect(page).toHaveURL(`${demo.url}/login/${type}`);
  }
  await expectAccessible(page);
  await page.getByRole('button', { name: LOGINS[30].login }).click();
  await expect(page.getByRole('banner')).toContainText(labels[30]);
});

test('a login that has ended says so once, leads to its own login, and returns to the page', async ({
  page,
  demo,
  request,
}) => {
  for (const role of [25, 35]) {
    await demo.openAs(role, '/changepassword');
    await expect(page.getByText('この端末')).toBeVisible();
    await request.post(`${demo.url}/api/login`, { data: { ...LOGINS[role], password: PASSWORD } });
    // The login ends while the save is on its way. Any sooner, and the page could notice before the click.
    async function endLoginFirst(route) {
      await request.delete(`${demo.url}/api/account/other-logins`, {
        headers: { 'X-Requested-With': 'XMLHttpRequest' },
      });
      await route.continue();
    }
    await page.route(`**${changePassword.path}`, endLoginFirst, { times: 1 });

    await page.getByLabel('現在のパスワード').fill(PASSWORD);
    await page.getByLabel('新しいパスワード').fill(NEW_PASSWORD);
    await button(page, 'パスワードを変更').click();
    await expect(page.getByText(EXPIRED)).toHaveCount(1);
    await expect(page).toHaveURL(`${demo.url}/login/${LOGINS[role].type}`);
    await signIn(page, role);
    await expect(page).toHaveURL(`${demo.url}/changepassword`);
  }
});

test('a login that has ended takes its open question with it, and its draft is not lost unasked', async ({
  page,
  demo,
}) => {
  await demo.openAs(25, '/contracts/create?from=1');
  await page.getByRole('combobox', { name: 'プラン' }).selectOption({ index: 2 });
  await page.getByRole('link', { name: 'ダッシュボード' }).click();
  await expect(page.getByRole('alertdialog')).toBeVisible();

  await page.request.post(`${demo.url}/api/logout`, { headers: { 'X-Requested-With': 'XMLHttpRequest' } });
  await expect(page).toHaveURL(`${demo.url}/login/company`);
  await expect(page.getByRole('alertdialog')).toBeHidden();

  const asked = page.waitForEvent('dialog');
  await page.close({ runBeforeUnload: true });
  expect((await asked).type()).toBe('beforeunload');
  await (await asked).dismiss();
});

test('Back pressed twice over an unsaved form asks once more, and then goes back', async ({ page, demo }) => {
  await demo.openAs(25, '/contracts');
  await page.getByRole('link', { name: '契約を登録' }).click();
  await expect(heading(page)).toHaveText('契約登録');
  await page.getByRole('main').getByLabel('氏名').first().fill('入力の途中');
  for (let presses = 0; presses < 2; presses++) {
    await page.evaluate(
      () =>
        new Promise((resolve) => {
          // The router undoes a blocked step, which is a second event.
          let events = 0;
          addEventListener('popstate', () => ++events === 2 && resolve(null));
          history.back();
        }),
    );
    await expect(page.getByRole('alertdialog')).toBeVisible();
  }
  await button(page, '破棄する').click();
  await expect(page).toHaveURL(`${demo.url}/contracts`);
});

test('a forgotten password is reset through a mail server', async ({ page, office }) => {
  const smtp = await startMailServer();
  try {
    const { open, url } = await office([], smtp.env);
    await open('/login/company');
    await signIn(page, 10, 'not-the-password');
    await expect(page.getByText('メールアドレスまたはパスワードが違います')).toBeVisible();
    await expect(page.getByText('デモのアカウント')).toHaveCount(0);
    await page.getByRole('link', { name: 'パスワードを忘れた場合' }).click();
    await expect(button(page, 'メールを送る')).toBeVisible();
    await expectAccessible(page);
    await page.getByLabel('メールアドレス').fill(LOGINS[10].login);
    await button(page, 'メールを送る').click();

    await expect.poll(() => smtp.mailTo(LOGINS[10].login)).toHaveLength(1);
    const [link] = /^http\S+/m.exec(smtp.mailTo(LOGINS[10].login)[0].text);
    await page.goto(link);
    await page.getByLabel('新しいパスワード').fill('short');
    await button(page, '設定する').click();
    await expect(page.getByText('パスワードは10文字以上にしてください')).toBeVisible();
    await expectAccessible(page);
    await page.getByLabel('新しいパスワード').fill(NEW_PASSWORD);
    await button(page, '設定する').click();
    await expect(heading(page)).toHaveText('本社ログイン');
    await signIn(page, 10, NEW_PASSWORD);
    await expect(page).toHaveURL(`${url}/dashboard`);

    await page.goto(link);
    await expect(heading(page)).toHaveText('このリンクは使えません');
  } finally {
    await smtp.stop();
  }
});

test('without a mail server, people are told whom to ask and there is no outbox', async ({
  page,
  office,
}) => {
  const { open, output } = await office([], { SMTP_URL: '' }, { built: true });
  await open('/forgot-password/company');
  await expect(page.getByRole('alert')).toContainText('ひより商事のシステム管理者にご連絡ください');
  expect(output.stderr).toContain('SMTP_URL が未設定');
  await open('/outbox');
  await expect(heading(page)).toHaveText('ページが見つかりません');
});

test("the demo's mail is read in its outbox", async ({ page, demo }) => {
  await demo.open('/forgot-password/company');
  await page.getByLabel('メールアドレス').fill(LOGINS[35].login);
  await button(page, 'メールを送る').click();
  await page.getByRole('link', { name: 'デモの送信箱を開く' }).click();
  await expect(page.getByRole('article').first()).toContainText(LOGINS[35].login);
  await expectAccessible(page);
  await page
    .getByRole('link', { name: /reset-password/ })
    .first()
    .click();
  await page.getByLabel('新しいパスワード').fill(NEW_PASSWORD);
  await button(page, '設定する').click();
  await expect(heading(page)).toHaveText('法人ログイン');
});

test('TOTP is set up, used, recovered from and made compulsory', async ({ page, demo }) => {
  await demo.openAs(20);
  await chooseFromProfile(page, 'パスワード変更');
  const { app, codes } = await setUpTotp(page);

  await chooseFromProfile(page, 'ログアウト');
  await signIn(page, 20);
  // The present code was spent on the set-up.
  await page.getByLabel('確認コード').fill(app.generate({ timestamp: Date.now() + 30_000 }));
  await expectAccessible(page);
  await button(page, 'ログイン').click();

  await chooseFromProfile(page, 'ログアウト');
  await signIn(page, 20);
  await button(page, 'リカバリーコードを使う').click();
  await page.getByLabel('リカバリーコード').fill('AAAA-AAAA-AAAA-AAAA');
  await button(page, 'ログイン').click();
  await expect(page.getByText('コードが違うか、すでに使われています')).toBeVisible();
  await page.getByLabel('リカバリーコード').fill(codes[0]);
  await button(page, 'ログイン').click();
  await chooseFromProfile(page, 'パスワード変更');
  await expect(page.getByText('リカバリーコードは残り9個です。')).toBeVisible();

  await page.getByLabel(/必須にする/).click();
  await button(page, '必須にする').click();
  await expect(page.getByLabel(/全職員/)).toBeChecked();
  await demo.openAs(35, '/contracts');
  await expect(page.getByText(/^2段階認証が必須です/)).toBeVisible();
  await setUpTotp(page);
  await page.getByRole('link', { name: '契約一覧' }).click();
  await expect(page).toHaveURL(`${demo.url}/contracts`);
});

test('other logins are ended and the password is changed', async ({ page, office, request }) => {
  const { openAs, url } = await office();
  await request.post(`${url}/api/login`, { data: { ...LOGINS[10], password: PASSWORD } });
  await openAs(10, '/changepassword');
  await button(page, 'ほかの端末をログアウト').click();
  await button(page, 'ログアウトする').click();
  await expect(page.getByRole('row')).toHaveCount(2);
  await expect.poll(async () => (await request.get(`${url}/api/auth-user`)).status()).toBe(401);

  await page.getByLabel('現在のパスワード').fill(PASSWORD);
  await page.getByLabel('新しいパスワード').fill(NEW_PASSWORD);
  await button(page, 'パスワードを変更').click();
  await expect(page.getByLabel('新しいパスワード')).toBeEmpty();
  await expectAccessible(page);
  await chooseFromProfile(page, 'ログアウト');
  await signIn(page, 10, NEW_PASSWORD);
  await expect(page).toHaveURL(`${url}/dashboard`);
});
