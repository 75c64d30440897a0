import { parse } from 'csv-parse/sync';
import { expect, it } from 'vitest';
import { csvOf } from './csv';

async function fileOf(...cells) {
  let text = '';
  for await (const part of csvOf({ 値: (cell) => cell }, [cells])) text += part;
  return text;
}
const readBack = async (cell) => parse(await fileOf(cell), { bom: true })[1][0];

it.each(['=1+1', '+81', '-1', '@SUM(A1)', '＝1+1', ' =1+1', '\t1', '\r1'])(
  'keeps %j from running as a formula',
  async (text) => {
    expect(await readBack(text)).toBe(`'${text}`);
  },
);

it.each(['𠮷田, "花子"', '1行目\n2行目', 'a=b'])('leaves %j as it is', async (text) => {
  expect(await readBack(text)).toBe(text);
});

it('writes a BOM and CRLF, and keeps the sign of a number', async () => {
  expect(await fileOf(-1320)).toBe('\ufeff値\r\n-1320\r\n');
});
