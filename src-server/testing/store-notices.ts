import { execFileSync, spawnSync } from 'node:child_process';
import { join } from 'node:path';
import iconv from 'iconv-lite';

export const AGENT = {
  agent_name: 'みほん収納',
  issuer_code: '912345',
  client_code: '67890',
  valid_days: 60,
  states_tax: true,
};

const HEADING =
  '種別,収納日,収納時刻,バーコード情報,ユーザー使用欄１,ユーザー使用欄２,印紙フラグ,金額,コンビニ本部コード,コンビニ名,コンビニ店舗コード,振込日,データ作成日';

/** An agent's file. Each notice is `[kind, barcode]`, with any of its other columns after them. */
export function noticeFile(notices, name = 'store.csv') {
  const lines = notices.map(
    ([kind, barcode, { on = '20261105', at = '0930', store = '001234', amount } = {}]) =>
      [
        kind,
        on,
        at,
        `EAN${barcode}`,
        '000000',
        '00000000000',
        barcode[36],
        amount ?? Number(barcode.slice(37, 43)),
        '010',
        '"みほんマート"',
        store,
        kind === '02' ? '20261120' : '0',
        on,
      ].join(),
  );
  return { name, bytes: iconv.encode([HEADING, ...lines, ''].join('\r\n'), 'cp932') };
}

/** The digits printed under a slip's bars, or null if the text has no slip. */
export function barcodeInText(text) {
  return (
    /\((91)\)(\d{6})-(\d{22})(\d{6})-(\d)-(\d{6})-(\d)/.exec(text.replace(/\s/g, ''))?.slice(1).join('') ??
    null
  );
}

export const hasZbar = spawnSync('zbarimg', ['--version']).error === undefined;
if (!hasZbar && process.env.CI) throw new Error('CI must scan a slip, but zbarimg was not found.');

/** What a till's scanner reads from a PDF's first page, printed at 300 dpi. */
export function scan(pdf, folder) {
  const page = join(folder, 'page');
  execFileSync('pdftoppm', ['-gray', '-r', '300', '-singlefile', '-', page], { input: pdf });
  return execFileSync('zbarimg', ['--quiet', '--nodbus', '--xml', `${page}.pgm`], { encoding: 'utf8' });
}
