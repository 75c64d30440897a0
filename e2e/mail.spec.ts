import { expect, expectAccessible, test } from './support/fixtures';
import { button, heading, section } from './support/page-parts';
import { expectFitForFamilies, PHONE, smsTo } from './support/phone';

const proofPath = async (page, demo, address) =>
  /\/mail\/prove\/\S+/.exec(await smsTo(page, demo, address))[0];

test('a family proves its address, and head office enters one for an office and marks its bounce', async ({
  page,
  demo,
}) => {
  const main = page.getByRole('main');
  await page.setViewportSize(PHONE);
  await demo.openAs(40, '/users/mail');
  await expectFitForFamilies(page);
  await page.getByRole('textbox', { name: 'メールアドレス' }).fill('Ichiro.Sato.1958@example.test');
  await button(page, '確認メールを送る').click();
  await expect(main).toContainText(/確認番号\d{6}/);
  await expectFitForFamilies(page);
  await demo.open(await proofPath(page, demo, 'ichiro.sato.1958@example.test'));
  await button(page, '登録する').click();
  await expect(heading(page)).toHaveText('メールアドレスを登録しました');
  await demo.open('/users/mail');
  await expect(main).toContainText('ご登録のメールアドレスichiro.sato.1958@example.test');
  await expectFitForFamilies(page);
  const { stop_key, company_id } = await demo.db
    .selectFrom('mail_addresses')
    .selectAll()
    .where('address', '=', 'ichiro.sato.1958@example.test')
    .executeTakeFirstOrThrow();
  await page.context().clearCookies();
  await demo.open(`/mail/stop/${stop_key}`);
  await expectFitForFamilies(page);
  await button(page, 'メールを止める').click();
  await expect(heading(page)).toHaveText('メールを停止しました');
  await expect(page.getByRole('link', { name: '特定商取引法に基づく表記' })).toHaveAttribute(
    'href',
    `/legal/commerce/${company_id}`,
  );
  await page.reload();
  await expect(main).toContainText('すでに停止か変更');

  await page.setViewportSize({ width: 1440, height: 900 });
  await demo.openAs(25);
  const { data } = await (await page.request.get(`${demo.url}/api/payers?q=福祉`)).json();
  const payerPage = `/payers/${data[0].id}`;
  const mail = section(page, 'メール');
  const dialog = page.getByRole('dialog');
  await demo.open(payerPage);
  await button(mail, 'アドレスを登録').click();
  await dialog.getByRole('textbox').fill('hogo@example.test');
  await button(dialog, '確認メールを送信').click();
  await expect(mail).toContainText('確認待ち');
  await expectAccessible(page);
  const code = await mail.locator('strong').innerText();

  await page.setViewportSize(PHONE);
  await demo.open(await proofPath(page, demo, 'hogo@example.test'));
  await expectFitForFamilies(page);
  await page.getByRole('textbox', { name: '確認番号' }).fill(code);
  await button(page, '登録する').click();
  await expect(heading(page)).toHaveText('メールアドレスを登録しました');

  await page.setViewportSize({ width: 1440, height: 900 });
  await demo.open(payerPage);
  await button(mail, '郵送を止める').click();
  await button(page.getByRole('alertdialog'), '郵送を止める').click();
  await expect(button(mail, '郵送を再開')).toBeVisible();
  await button(mail, '不達を登録').click();
  await expectAccessible(page);
  await button(dialog, '登録する').click();
  await expect(mail).toContainText('不達で停止');
  await expectAccessible(page);
});
