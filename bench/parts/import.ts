import { present } from '@shared/kit/collections';
import { count, report, seconds, secondsFor, times } from '../support/figures';
import { withDb, type Lab } from '../support/lab';
import { NAMES } from '../support/names';
import { addCompany, facilitiesFor, MONTH } from '../support/operator';
import { withServer } from '../support/server';

const PRICES = '施設コード,施設名,メニューコード,メニュー名,区分,料金種別,単価,税区分,適用開始日';
const CONTRACTS =
  '契約番号,施設コード,病棟,利用者氏名,利用者カナ,生年月日,契約者氏名,契約者カナ,郵便番号,住所,携帯番号,メニューコード,開始日';

/** Everyone has a plan and a relative who signs, and half have diapers. */
function filesFor(contracts: number): FormData {
  const facilities = facilitiesFor(contracts);
  const prices = Array.from({ length: facilities }, (_, n) => [
    `H${n},第${n}病院,A,Aプラン,基本,日額,550,標準,2020-04-01`,
    `H${n},第${n}病院,D,紙おむつプラン,オプション,日額,418,標準,2020-04-01`,
  ]);
  const stays = Array.from({ length: contracts }, (_, n) => {
    const [user, signer] = [present(NAMES[n % NAMES.length]), present(NAMES[(n + 150) % NAMES.length])];
    const born = new Date(Date.UTC(1930, 0, 1 + (n % 14_983))).toISOString().slice(0, 10);
    const where = `${1_000_000 + n},北海道札幌市中央区北一条西${n},090${10_000_000 + n}`;
    const stay = `C${n},H${n % facilities},${2 + (n % 7)}階病棟,${user.name},${user.kana},${born},${signer.name},${signer.kana},${where}`;
    return (n % 2 === 0 ? ['A', 'D'] : ['A']).map((menu) => `${stay},${menu},${MONTH}-${10 + (n % 19)}`);
  });
  const form = new FormData();
  form.append('files', new Blob([[PRICES, ...prices.flat()].join('\n')]), 'prices.csv');
  form.append('files', new Blob([[CONTRACTS, ...stays.flat()].join('\n')]), 'contracts.csv');
  return form;
}

async function timeImport(lab: Lab, contracts: number): Promise<number> {
  const database = await lab.emptyDatabase();
  await withDb(database, addCompany);
  const files = filesFor(contracts);
  return withServer(database, async (server) => {
    const clerk = await server.signIn();
    const time = await secondsFor(() => clerk('/api/imports', files));
    report(`${count(contracts)}: ${seconds(time)}, peak memory ${count(server.megabytes('peak'))} MB`);
    return time;
  });
}

export async function importGrowth(lab: Lab): Promise<void> {
  const small = await timeImport(lab, 10_000);
  const growth = (await timeImport(lab, 100_000)) / small;
  report(`growth ${times(growth)}`, growth <= 12);
}
