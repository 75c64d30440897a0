import { Command, Option } from 'commander';
import { LetterForm } from '@shared/enums/arrears';
import { LeftOut, PAST_DEBIT_DATE } from '@shared/enums/debits';
import { dateInJapan, firstDayOf, lastDayOf } from '@shared/japanese/calendar';
import { formatNumber, formatYen } from '@shared/japanese/format';
import { JournalFormat, JournalSum } from '@shared/enums/books';
import { REPEATED } from '@shared/api/collection/mailing';
import { exportJournal } from '@server/modules/billing/journal/export-journal';
import { exportReceivables } from '@server/modules/billing/month-end/list-receivables';
import {
  getLettersCsv,
  reportLetters,
  takeLetters,
} from '@server/modules/collection/arrears/schedule/letters';
import { exportMailing } from '@server/modules/collection/mailing/export-mailing';
import { getPrintRun, planPrintRun } from '@server/modules/collection/mailing/print-run';
import { exportBalances } from '../modules/billing/ledger/export-balances';
import { exportInvoices } from '../modules/billing/invoices/export-invoices';
import { previewDebits, requestDebits } from '../modules/collection/debits/request-debits';
import { getDebitFile } from '../modules/collection/debits/sent-requests';
import { monthArgument } from './close';
import { print, printWhole } from './print';
import { withCompany } from './session';

interface Options {
  json?: true;
}

const invoices = new Command('invoices')
  .description('締めた月の請求書を出力します（取り消したものは除きます）')
  .argument('<YYYY-MM>', '請求月', monthArgument)
  .option('--json', 'CSV の代わりに、明細つきの JSON で出力します')
  .action((month: string, { json }: Options, command: Command) =>
    withCompany(command, async (call) => print(await call(exportInvoices, { month, json }))),
  );

const balances = new Command('balances')
  .description('請求先ごとの残高を出力します')
  .option('--json', 'CSV の代わりに JSON で出力します')
  .action(({ json }: Options, command: Command) =>
    withCompany(command, async (call) => print(await call(exportBalances, { json }))),
  );

const receivables = new Command('receivables')
  .description('その月の売掛金の増減を、請求先ごとに出力します')
  .argument('<YYYY-MM>', '月', monthArgument)
  .option('--json', 'CSV の代わりに JSON で出力します')
  .action((month: string, { json }: Options, command: Command) =>
    withCompany(command, async (call) => print(await call(exportReceivables, { month, json }))),
  );

const valuesOf = ({ options }: { options: readonly { value: string }[] }): string[] =>
  options.map(({ value }) => value);

const journal = new Command('journal')
  .description('その月の仕訳を出力します')
  .argument('<YYYY-MM>', '月', monthArgument)
  .addOption(new Option('--format <FORMAT>', '会計ソフトの形式').choices(valuesOf(JournalFormat)))
  .addOption(new Option('--sum <BY>', '日ごと、または法人ごとに合計します').choices(valuesOf(JournalSum)))
  .action((month: string, options: { format?: JournalFormat; sum?: JournalSum }, command: Command) =>
    withCompany(command, async (call) =>
      print(await call(exportJournal, { ...options, from: firstDayOf(month), to: lastDayOf(month) })),
    ),
  );

const debits = new Command('debits')
  .description('その月の未入金の請求について、口座振替の依頼ファイル（全銀 種別 91）を出力します')
  .argument('<YYYY-MM>', '請求月', monthArgument)
  .requiredOption('--date <YYYY-MM-DD>', '引落日（銀行の営業日）')
  .option('--retry-failed', '振替不能だった請求も、もう一度依頼します')
  .action((month: string, { date, retryFailed }: { date: string; retryFailed?: true }, command: Command) =>
    withCompany(command, async (call) => {
      const input = { month, debit_on: date, retry_failed: retryFailed };
      const { debit_on, count, total, left_out, left_out_count } = (await call(previewDebits, input)).data;
      const { id, repeated } = (await call(requestDebits, input)).data;
      await print(await call(getDebitFile, { id }));
      if (debit_on <= dateInJapan(new Date())) console.error(PAST_DEBIT_DATE);
      if (repeated) {
        console.error('作成済みの依頼を、もう一度出力しました。');
        return;
      }
      for (const { contract_no, why } of left_out)
        console.error(`対象外: ${contract_no} ${LeftOut.labelOf(why)}`);
      console.error(
        `${formatNumber(count)}件 ${formatYen(total)}の依頼を作成しました。対象外は${formatNumber(left_out_count)}件です。`,
      );
    }),
  );

const mailing = new Command('mailing')
  .description('発送代行会社に渡す CSV を出力します。出力した請求書は、印刷済みとして扱います')
  .argument('<YYYY-MM>', '請求月', monthArgument)
  .option('--new-only', '未出力の請求書がなければ、前回の分を繰り返さず、何も出力しません')
  .action((month: string, { newOnly }: { newOnly?: true }, command: Command) =>
    withCompany(command, async (call) => {
      await call(planPrintRun, { month });
      const { files } = (await call(getPrintRun, { month })).data;
      const isWanted = !newOnly || files.some(({ fetched_at }) => fetched_at === null);
      const file = isWanted ? await call(exportMailing, { month }) : null;
      const isRepeat = file?.filename.includes(REPEATED);
      // A desk may have taken the last file in between.
      if (!file || (newOnly && isRepeat)) {
        console.error('未出力の請求書はありません。');
        return;
      }
      if (!(await printWhole(file))) process.exitCode = 1;
      else if (isRepeat) console.error('出力済みの分を、もう一度出力しました。二重に発送しないでください。');
    }),
  );

const reminders = new Command('reminders')
  .description(
    '印刷待ちの督促状を、発送代行会社に渡す CSV で出力します。出力した督促状は、送付済みとして扱います',
  )
  .action((_: unknown, command: Command) =>
    withCompany(command, async (call) => {
      const { id, count } = (await call(takeLetters, { form: LetterForm.csv, unattended: true })).data;
      if (id === null) {
        console.error('印刷待ちの督促状はありません。');
        return;
      }
      // A file that is not confirmed is taken back by the next run.
      if (!(await printWhole(await call(getLettersCsv, { id })))) {
        process.exitCode = 1;
        return;
      }
      await call(reportLetters, { id, is_output: true });
      console.error(`${formatNumber(count)}件の督促状を出力しました。`);
    }),
  );

export const exportCommand = new Command('export')
  .description(
    '請求書、残高、売掛金、仕訳、口座振替の依頼、発送代行用の請求書と督促状を標準出力に書き出します',
  )
  .addCommand(invoices)
  .addCommand(balances)
  .addCommand(receivables)
  .addCommand(journal)
  .addCommand(debits)
  .addCommand(mailing)
  .addCommand(reminders);
