import { Command } from 'commander';
import { gapOf, remarkOn } from '@shared/api/imports/comparison';
import { formatMonth, formatNumber, formatYen, formatYenChange } from '@shared/japanese/format';
import { pathTo } from '@shared/screens/screens';
import { compareTotals } from '../modules/imports/compare-totals';
import { monthArgument } from './close';
import {
  answersOf,
  printNotices,
  readAll,
  requireNoErrors,
  withAnswerOptions,
  type AnswerOptions,
} from './reading';
import { withCompany } from './session';

const yen = (amount: number | null): string => (amount === null ? 'なし' : formatYen(amount));

export const compareCommand = withAnswerOptions(new Command('compare'))
  .description('旧システムの契約ごとの請求額と比べて、違う契約を表示します')
  .argument('<YYYY-MM>', '比べる月', monthArgument)
  .argument('<FILE...>', '契約番号と請求額（税込）の表')
  .action(async (month: string, paths: string[], options: AnswerOptions, command: Command) => {
    const input = { month, files: await readAll(paths), answers: answersOf(options) };
    await withCompany(command, async (call) => {
      const { data } = await call(compareTotals, input);
      requireNoErrors(data);
      const { agreeing, differences } = data;
      console.log(
        `${formatMonth(month)}: 旧システム ${yen(data.theirs)}、Hiyori ${yen(data.ours)}。` +
          `一致 ${formatNumber(agreeing)}件、相違 ${formatNumber(differences.length)}件`,
      );
      for (const each of differences) {
        const { contract_id: id, contract_no, user_name, theirs, ours } = each;
        const amounts = `旧 ${yen(theirs)} → ${yen(ours)}（${formatYenChange(gapOf(each))}）`;
        const calendar = id !== null && pathTo('contracts.edit', { id, month });
        console.log([contract_no, user_name, amounts, remarkOn(each), calendar].filter(Boolean).join('\t'));
      }
      printNotices(data);
    });
  });
