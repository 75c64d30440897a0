import { Command } from 'commander';
import { DEBIT_DEFAULTS } from '@shared/api/collection/debits';
import type { Input } from '@shared/api/kit/endpoint';
import { getDebitSettings, saveDebitSettings } from '../modules/collection/debits/settings';
import { fieldsOf } from './issuer';
import { withCompany } from './session';

export const collectorCommand = new Command('collector')
  .description('口座振替の委託者の設定を変更し、現在の内容を JSON で表示します')
  .option('--collector-code <code>', '委託者コード（10桁）')
  .option('--collector-name <kana>', '委託者名（カナ）')
  .option('--bank-code <code>', '入金先の銀行コード')
  .option('--branch-code <code>', '入金先の支店コード')
  .option('--account-type <type>', '預金種目（1 普通、2 当座）')
  .option('--account-number <number>', '入金先の口座番号')
  .option('--debit-day <day>', '毎月の引落日（31 は月末）')
  .option('--closed-day <rule>', '休業日のとき（next、previous）')
  .option('--line-end <kind>', '改行（crlf、none）')
  .option('--yucho-form <form>', 'ゆうちょの変換（transfer、agent）')
  .option('--middle-dot <rule>', '名義の「・」（stop、space）')
  .option('--rare-kana <rule>', '名義のヲ・ヰ・ヱなど（replace、refuse）')
  .action((options: Record<string, string>, command: Command) =>
    withCompany(command, async (call) => {
      const current = await call(getDebitSettings, {});
      const input = { ...DEBIT_DEFAULTS, ...current.data, ...fieldsOf(options) };
      const { data } =
        Object.keys(options).length === 0
          ? current
          : await call(saveDebitSettings, input as Input<typeof saveDebitSettings.endpoint>);
      console.log(JSON.stringify(data, null, 2));
    }),
  );
