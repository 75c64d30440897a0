import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { startTwilio } from '../src-server/testing/twilio';
import { AS_SHIPPED, expect, expectAccessible, test } from './support/fixtures';
import { hiyori } from './support/hiyori';
import { button, rowsOf } from './support/page-parts';
import { expectFitForFamilies, PHONE } from './support/phone';

const MOBILE = '08012345678';
const twilio = await startTwilio();
test.afterAll(() => twilio.stop());

test('a refused SMS is not called sent, staff are told, and a restored one waits for them', async ({
  page,
  office,
  serve,
}, info) => {
  const first = await office([], twilio.env, AS_SHIPPED);
  const desk = page.viewportSize();
  await page.setViewportSize(PHONE);
  twilio.refusal = [400, 21614];
  await first.open('/forgot-password');
  await page.getByLabel('携帯番号').fill(MOBILE);
  await page.keyboard.press('Enter');
  await expect(page.getByRole('alert')).toContainText(/お届けできませんでした。番号にお間違い/);
  await expectFitForFamilies(page);
  twilio.refusal = [400, 21659];
  await button(page, 'もう一度送る').click();
  await expect(page.getByText('送信が止まっております')).toBeVisible();

  await page.setViewportSize(desk);
  await first.openAs(10);
  await expect(page.getByText(/SMSを送れず、保留しています（HTTP 400 21659）/)).toBeVisible();

  const [file, folder] = ['backup.gz', 'restored'].map((name) => join(info.outputDir, name));
  mkdirSync(info.outputDir, { recursive: true });
  await hiyori(['backup', file], first.env);
  await first.stop();
  await hiyori(['restore', file], { HIYORI_DATA_DIR: folder });
  twilio.refusal = null;
  await (await serve({ HIYORI_DATA_DIR: folder, ...twilio.env }, AS_SHIPPED)).openAs(10);
  await expect(page.getByText('復元したメール・SMS 1件を保留しています')).toBeVisible();
  await expectAccessible(page);
  await button(page, '内容を確認').click();
  await expect(rowsOf(page, '保留中のメール・SMS')).toHaveText([/080-1234-5678/]);
  await expectAccessible(page);
  expect(twilio.messages).toEqual([]);
  await button(page, '1件を送信').click();
  await twilio.nextCode(MOBILE);
  await expect(page.getByText(/保留しています/)).toHaveCount(0);
});
