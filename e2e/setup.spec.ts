import { qrIn } from '../src-server/testing/pdf-qr';
import { hasPoppler } from '../src-server/testing/pdf-text';
import { startTwilio } from '../src-server/testing/twilio';
import { monthsAgo, yen } from './support/contract-page';
import { expect, expectAccessible, test } from './support/fixtures';
import { button, figure, heading, rowsOf, saved, section } from './support/page-parts';

const twilio = await startTwilio();
test.afterAll(() => twilio.stop());

test('from an empty company, through the checklist, to its first invoice', async ({ page, office }) => {
  test.slow();
  const last = monthsAgo(1);
  const hiyori = await office([], { ...twilio.env, HIYORI_PUBLIC_URL: 'http://hiyori.example.test' });
  await hiyori.openAs(10);
  const checklist = section(page, '初期設定');
  const guide = page.getByRole('navigation', { name: '初期設定の案内' });
  const next = (title) => guide.getByRole('link', { name: `次へ：${title}` }).click();
  const dialog = page.getByRole('dialog');
  async function fill(scope, values) {
    for (const [label, value] of Object.entries(values)) await scope.getByLabel(label).fill(value);
  }

  await test.step('issuer, menu, facility and ward', async () => {
    await expect(checklist).toContainText('0 / 7 完了');
    await expectAccessible(page);
    await checklist.getByRole('link', { name: '請求元情報を入力する' }).click();
    await fill(page, {
      住所: '東京都立川市曙町9-9-1',
      郵便番号: '190-0012',
      電話番号: '042-000-0100',
      振込先: 'ひより銀行 立川支店 普通 0012345',
    });
    await button(page, '保存').click();

    await next('メニューを登録する');
    await button(page, 'メニューを登録').click();
    await fill(dialog, { コード: 'A', メニュー名: 'Aプラン', 単位: '日' });
    await page.getByRole('option', { name: '日', exact: true }).click();
    await button(dialog, '登録').click();

    await next('法人を登録する');
    await fill(page, { 法人名: 'あおば病院' });
    await page.getByLabel(/^コード/).fill('H1');
    await page.keyboard.press('Enter');
    await expect(heading(page)).toHaveText('あおば病院');

    await next('病棟を登録する');
    await expect(page.getByRole('combobox', { name: '法人' })).toHaveValue('あおば病院');
    await page.getByLabel('病棟名').fill('3階病棟');
    await page.keyboard.press('Enter');
  });

  await test.step('price, partner and poster', async () => {
    await next('単価を登録する');
    await button(page, 'Aプランの単価を登録').click();
    await fill(page, { '単価（税込）': '５５０', 適用開始日: last.day(1), ご家族向けの説明: '寝巻とタオル' });
    await button(page, /^登録$/).click();

    await next('法人の担当者を招待する');
    await fill(page.getByRole('main'), { 氏名: '看護 花子', メールアドレス: 'nurse@example.test' });
    await button(page, '招待する').click();
    // With no mail server, the link is handed over.
    await button(dialog, '控えました').click();

    await next('QRポスターを印刷する');
    const old = await figure(page, '申込コード').textContent();
    await button(page, '申込コードを再発行').click();
    await expect(page.getByRole('alertdialog')).toContainText(`（${old}）は、すぐに使えなくなります`);
    await button(page, '再発行する').click();
    await expect(figure(page, '申込コード')).not.toHaveText(old);
    const code = (await figure(page, '申込コード').textContent()).replaceAll('-', '');
    const poster = await saved(page, 'PDFを保存');
    if (hasPoppler) expect(qrIn(poster)).toBe(`http://hiyori.example.test/entry/${code}`);
    await guide.getByRole('link', { name: '初期設定に戻る' }).click();
    await expect(checklist).toContainText('7 / 7 完了');
  });

  await test.step('first contract and invoice', async () => {
    await page.getByRole('link', { name: '最初の契約を登録' }).click();
    await page.getByRole('combobox', { name: '法人' }).fill('あおば');
    await page.getByRole('option', { name: 'あおば病院' }).click();
    await fill(section(page, '利用者'), {
      氏名: '森 正',
      フリガナ: 'もり ただし',
      住所: '長野県松本市中央1-4',
      郵便番号: '3900811',
    });
    await page.getByLabel('利用者から見た続柄').selectOption('本人');
    await page.getByLabel('開始日').fill(last.day(1));
    await page.getByRole('combobox', { name: 'プラン' }).selectOption({ index: 1 });
    await page.getByLabel('支払方法').selectOption('銀行振込');
    const lateReason = page.getByLabel('登録が遅れた理由');
    if (await lateReason.isVisible()) await lateReason.fill('導入前からの利用');
    await button(page, /^登録$/).click();
    await expect(heading(page)).toHaveText('森 正');

    await page.getByRole('link', { name: '月次締め' }).click();
    await button(page, `${last.name}を締める`).click();
    await button(page, '締めて請求書を発行').click();
    await page.getByRole('link', { name: `${last.name}の請求書` }).click();
    await expect(rowsOf(page, '請求書の一覧')).toContainText(yen(last.length * 550));
  });

  await test.step('what the office does not use stays out of sight', async () => {
    await expect(page.getByRole('tab')).toHaveText(['請求書', '残高', '入金']);
    await page.getByRole('link', { name: '入金消込' }).click();
    await expect(page.getByRole('tab', { name: '振込の設定' })).toBeVisible();
    await expect(page.getByRole('tab', { name: /承認|カード/ })).toHaveCount(0);
    await hiyori.open('/billing?tab=books');
    await expect(rowsOf(page, '預り金と未収入金')).toHaveText([/過入金/]);
    await hiyori.open('/report');
    await expect(figure(page, '売上')).toBeVisible();
    await expect(page.getByRole('columnheader', { name: /仕入|手数料|粗利/ })).toHaveCount(0);
  });

  await test.step('a backdated price says what it touches first', async () => {
    await button(page, '法人表示').click();
    await page.getByRole('link', { name: '法人別メニュー' }).click();
    await page.getByRole('link', { name: 'Aプラン' }).click();
    await button(page, '単価を改定').click();
    await fill(dialog, { '単価（税込）': '600', 適用開始日: last.day(last.length - 1) });
    await button(dialog, '影響を確認').click();
    await expect(dialog.getByLabel('理由')).toHaveAccessibleDescription(/理由を入力してください/);
    await dialog.getByLabel('理由').fill('改定の登録漏れ');
    await page.keyboard.press('Enter');
    await expect(page.getByRole('alertdialog')).toContainText(/契約1件.*締め済みの1か月分の差額 \+100円/);
    await button(page, '改定する').click();
    await expect(rowsOf(page, '単価の履歴')).toHaveText([/適用中.*600円/, /550円/]);
  });
});
