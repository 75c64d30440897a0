import { writeFileSync } from 'node:fs';
import { join } from 'node:path';

export const COLLECTOR =
  'collector --collector-code 12345678 --collector-name HIYORI --bank-code 1 --branch-code 1 --account-number 7654321'.split(
    ' ',
  );

/** Files for three stays of 5,500 yen in October 2026 that pay by debit. The last has no account. */
export function debitContracts(folder) {
  const stay = '0600001,北海道札幌市中央区北一条西2-3,H9,A,2026-10-01,2026-10-10,口座振替';
  const files = {
    prices: [
      '施設コード,施設名,メニューコード,メニュー名,区分,料金種別,単価,税区分,適用開始日',
      'H9,さくら中央病院,A,Aプラン,基本,日額,550,標準,2026-04-01',
    ],
    contracts: [
      '契約番号,利用者氏名,利用者カナ,郵便番号,住所,施設コード,メニューコード,開始日,終了日,支払方法,銀行コード,支店コード,預金種目,口座番号,口座名義',
      `D001,佐藤 花子,サトウ ハナコ,${stay},0001,001,普通,1234567,SATO HANAKO`,
      `D002,鈴木 ミツ,スズキ ミツ,${stay},9900,14030,普通,12345671,SUZUKI MITSU`,
      `D003,遠藤 トメ,エンドウ トメ,${stay},,,,,`,
    ],
  };
  return Object.entries(files).map(([name, lines]) => {
    const path = join(folder, `${name}.csv`);
    writeFileSync(path, lines.join('\n'));
    return path;
  });
}
