import { readFileSync } from 'node:fs';
import { hasPoppler } from '../src-server/testing/pdf-text';
import { expect, expectAccessible, test } from './support/fixtures';
import { button } from './support/page-parts';
import { expectStates, FILES, invoicesIn, officeWithFiles } from './support/print-run';

test.skip(!hasPoppler, 'pdftotext is not installed');

test('a run is saved to a folder through a stop, a lost line and a lost report', async ({ page, office }) => {
  // No test can answer the browser's own picker, so it gives the site's private folder.
  await page.addInitScript(() => (window.showDirectoryPicker = () => navigator.storage.getDirectory()));
  await (await officeWithFiles(office)).openAs(10, '/billing?tab=print');
  const dialog = page.getByRole('dialog');

  let hold;
  const first = new Promise((resolve) => (hold = resolve));
  await page.route('**/api/print-files/1/pdf', hold, { times: 1 });
  await button(page, 'まとめて保存').click();
  await expect(dialog).toContainText('4個のうち 0個');
  await button(dialog, '中止').click();
  await (await first).continue();
  await expect(dialog).toContainText('残りの3個は、続きから保存できます');
  await expectAccessible(page);
  await button(dialog, '閉じる').click();
  await expectStates(page, '出力済み', '未出力', '未出力', '未出力');

  await page.route('**/api/print-files/3/pdf', (route) => route.abort(), { times: 1 });
  await button(page, '残りをまとめて保存').click();
  await expect(dialog).toContainText('No.3: サーバーに接続できません');
  await page.reload();
  await expectStates(page, '出力済み', '出力済み', '未出力', '未出力');

  await page.route('**/api/print-files/3/result', (route) => route.abort(), { times: 1 });
  await button(page, '残りをまとめて保存').click();
  await expect(dialog).toContainText('出力しましたが、その結果を記録できませんでした');
  await page.reload();
  await expectStates(page, '出力済み', '出力済み', '要確認', '未出力');
  await expect(button(page, '残りをまとめて保存')).toBeDisabled();
  await expectAccessible(page);
  await button(page, '出力できている').click();
  await button(page, '残りをまとめて保存').click();
  await expectStates(page, '出力済み', '出力済み', '出力済み', '出力済み');

  const files = await page.evaluate(async () => {
    const found = [];
    for await (const [name, handle] of await navigator.storage.getDirectory())
      found.push([name, Array.from(new Uint8Array(await (await handle.getFile()).arrayBuffer()))]);
    return found.sort();
  });
  expect(files.map(([name, bytes]) => [name, invoicesIn(Buffer.from(bytes))])).toEqual(
    FILES.map((numbers, index) => [`請求書_2026-10_00${index + 1}.pdf`, numbers]),
  );
});

test('what a browser cannot know of printing and downloads, it asks', async ({ page, office }) => {
  await page.addInitScript(() => delete window.showDirectoryPicker);
  await (await officeWithFiles(office)).openAs(10, '/billing?tab=print');
  const downloads = [];
  page.on('download', (download) => downloads.push(download));

  await button(page, '次のファイル（No.1）を印刷').click();
  await expectStates(page, '要確認', '未出力', '未出力', '未出力');
  await button(page, '出力できていない').click();
  await button(page.getByRole('alertdialog'), '未出力に戻す').click();
  await expectStates(page, '未出力', '未出力', '未出力', '未出力');

  await button(page, 'まとめて保存').click();
  await button(page.getByRole('dialog'), '閉じる').click();
  await expectStates(page, '要確認', '要確認', '要確認', '要確認');
  // With no PDF viewer, the frame that prints is a download too, under a name of the browser's.
  const saved = () => downloads.filter((each) => each.suggestedFilename().startsWith('請求書'));
  await expect.poll(() => saved().length).toBe(4);
  const paths = await Promise.all(saved().map((each) => each.path()));
  expect(paths.map((path) => invoicesIn(readFileSync(path)))).toEqual(FILES);
  await button(page, 'すべて出力できている').click();
  await expectStates(page, '出力済み', '出力済み', '出力済み', '出力済み');
});
