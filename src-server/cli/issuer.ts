import { Command } from 'commander';
import { updateIssuer } from '../modules/office/company/update-issuer';
import { withCompany } from './session';

const snakeCase = (name: string): string => name.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);

/** Options under the names of their API fields. */
export function fieldsOf(options: Record<string, string>): Record<string, string> {
  return Object.fromEntries(Object.entries(options).map(([name, value]) => [snakeCase(name), value]));
}

export const issuerCommand = new Command('issuer')
  .description('請求書に載る請求元情報を変更し、現在の内容を JSON で表示します')
  .option('--name <name>', '請求元の名前')
  .option('--postal-code <code>', '郵便番号')
  .option('--address <address>', '住所')
  .option('--phone <number>', '電話番号')
  .option('--registration-number <number>', '登録番号（T と13桁）')
  .option('--bank-account <text>', '振込先')
  .option('--threshold-day <day>', '請求額確定日（翌月の何日か）')
  .option('--due-day <day>', '支払期限（翌月の何日か。31 は月末）')
  .action((options: Record<string, string>, command: Command) =>
    withCompany(command, async (call) => {
      console.log(JSON.stringify((await call(updateIssuer, fieldsOf(options))).data, null, 2));
    }),
  );
