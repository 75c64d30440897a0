import { readdirSync, readFileSync } from 'node:fs';
import { expect, expectAccessible, test } from './support/fixtures';

const FOLDER = new URL('examples/october/', import.meta.url);
const csv = (name, text) => ({ name, mimeType: 'text/csv', buffer: Buffer.from(text) });
const textOf = (name) => readFileSync(new URL(name, FOLDER), 'utf8');
const october = readdirSync(FOLDER).map((name) => csv(name, textOf(name)));

async function choose(page, files) {
  const chooser = page.waitForEvent('filechooser');
  await page.getByRole('button', { name: 'ファイルを選ぶ' }).click();
  await (await chooser).setFiles(files);
}

const cellsOf = (page, table, text) =>
  page.getByRole('table', { name: table }).getByRole('row').filter({ hasText: text }).getByRole('cell');

test('an administrator mends a file, imports it, and finds that a repeat changes nothing', async ({
  page,
  office,
}) => {
  await (await office()).openAs(10, '/import');
  const mistyped = textOf('contracts.csv').replace('2026-10-31', '2026/2/30');
  await choose(page, [
    ...october.filter(({ name }) => name !== 'contracts.csv'),
    csv('contracts.csv', mistyped),
  ]);

  await expect(cellsOf(page, 'エラー', 'contracts.csv')).toHaveText([
    'contracts.csv',
    '3',
    '開始日',
    /存在しない日付/,
  ]);
  await expect(page.getByRole('button', { name: '取り込む', exact: true })).toHaveCount(0);
  await expectAccessible(page);

  await choose(page, [csv('contracts.csv', textOf('contracts.csv').replace('0600001', '600001'))]);
  await expect(cellsOf(page, 'ファイルごとの行数', 'contracts.csv')).toHaveText([
    'contracts.csv',
    '契約',
    '11',
    '0',
    '0',
  ]);
  await expect(cellsOf(page, '注意', '郵便番号')).toHaveText(['contracts.csv', '2', '郵便番号', /0600001/]);
  await expectAccessible(page);

  await page.getByRole('button', { name: '取り込む', exact: true }).click();
  await expect(page.getByRole('alert')).toHaveText('新規 21行、変更 0行を取り込みました。');

  const dataTransfer = await page.evaluateHandle((text) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([text], '契約.csv'));
    return transfer;
  }, textOf('contracts.csv'));
  await page.getByText('ここにドロップ').dispatchEvent('drop', { dataTransfer });
  await expect(cellsOf(page, 'ファイルごとの行数', '契約.csv')).toHaveText([
    '契約.csv',
    '契約',
    '0',
    '0',
    '11',
  ]);

  await page.getByRole('button', { name: '契約.csv を外す' }).click();
  await expect(page.getByRole('alert')).toHaveCount(0);

  const download = page.waitForEvent('download');
  await page.getByRole('button', { name: '入金のひな形' }).click();
  expect(readFileSync(await (await download).path(), 'utf8')).toBe(
    '\ufeff入金番号,契約番号,入金日,入金額,入金方法\r\n',
  );
});
