import { PaymentType } from '@shared/enums/billing';
import { pathTo } from '@shared/screens/screens';
import { expect, expectAccessible, test } from './support/fixtures';
import { button, heading, section } from './support/page-parts';
import { expectFitForFamilies, PHONE, typeBirthday } from './support/phone';

const ask = async (page, demo, path) => (await (await page.request.get(demo.url + path)).json()).data;

test('a son saves a card, replaces it and removes it', async ({ page, demo }) => {
  await page.setViewportSize(PHONE);
  await demo.openAs(40, '/users/');
  const [{ id }] = (await ask(page, demo, '/api/personal/home')).contracts;
  await demo.db
    .updateTable('payers')
    .set({ payment_type: PaymentType.card })
    .where('contract_id', '=', id)
    .execute();
  await demo.open('/users/');
  await page.getByRole('link', { name: 'カードを登録する' }).click();
  await button(page, 'カード番号の入力へ進む').click();
  await expect(page.getByRole('main')).toContainText('チェックを入れてください');
  await expectFitForFamilies(page);

  for (const next of ['別のカードに変える', 'カードを削除する']) {
    await page.getByLabel('上の内容に同意します').check();
    await button(page, 'カード番号の入力へ進む').click();
    await button(page, 'カードを登録したことにする').click();
    await expect(section(page, 'ご登録のカード')).toContainText('Visa（下4桁 4242）');
    await expectFitForFamilies(page);
    await button(page, next).click();
  }
  await button(page.getByRole('alertdialog'), '削除する').click();
  await expect(section(page, '毎月のお支払いを自動にする')).toBeVisible();
});

test('a link opens and pays its bill with no account, until a clerk withdraws it', async ({ page, demo }) => {
  const { id, birthday, name } = await demo.db
    .selectFrom('open_items')
    .innerJoin('ledger_entries as debt', 'debt.id', 'entry_id')
    .innerJoin('payers', 'payers.id', 'debt.payer_id')
    .innerJoin('contracts', 'contracts.id', 'payers.contract_id')
    .innerJoin('people', 'people.id', 'contracts.user_id')
    .select(['debt.invoice_id as id', 'people.birthday', 'people.name'])
    .where('debt.kind', '=', 'invoice')
    .where('remaining', '>', 1_000)
    .where('payers.payment_type', '=', PaymentType.store)
    .where('people.birthday', 'is not', null)
    .orderBy('debt.id')
    .executeTakeFirstOrThrow();
  await demo.openAs(25);
  const { link } = await ask(page, demo, `/api/invoices/${id}/online-payment`);
  await page.context().clearCookies();

  const main = page.getByRole('main');
  await page.setViewportSize(PHONE);
  await page.goto(link.url);
  await expect(main).toContainText('お支払いいただく金額');
  await expect(main).not.toContainText(name);
  await expectFitForFamilies(page);
  await typeBirthday(main, '西暦', ...birthday.split('-'));
  await button(page, '内訳を見る').click();
  await expect(main).toContainText(name);
  await expectFitForFamilies(page);
  await Promise.all([page.waitForEvent('download'), button(page, '請求書（PDF）を保存').click()]);
  await button(page, 'クレジットカードで支払う').click();
  await button(page, '支払ったことにする').click();
  await expect(section(page, 'お支払いが完了しました')).toBeVisible();

  await page.setViewportSize({ width: 1440, height: 900 });
  await demo.openAs(25, pathTo('serviceUsers.billdetailIndex', { id }));
  await expect(page.getByText('入金済', { exact: true }).first()).toBeVisible();
  await button(page, 'リンクを無効にする').click();
  await button(page.getByRole('alertdialog'), '無効にする').click();
  await expect(section(page, 'オンラインでの支払')).toContainText('無効化');
  await expectAccessible(page);
  await demo.open('/payments?tab=card');
  await expect(page.getByRole('row', { name: /決済済み/ }).first()).toBeVisible();
  await expectAccessible(page);
  await page.goto(link.url);
  await expect(heading(page)).toHaveText('ご請求のお支払い');
  await expect(page.getByRole('alert')).toContainText('期限が切れたか、無効になっています');
});
