import { Command } from 'commander';
import { describeEffect } from '@shared/api/imports/effects';
import { SheetKind } from '@shared/api/imports/mappings';
import type { Tally } from '@shared/api/imports/imports';
import { formatNumber } from '@shared/japanese/format';
import { Refusal } from '../core/refusal';
import { importFiles } from '../modules/imports/import-files';
import {
  answersOf,
  listing,
  printNotices,
  readAll,
  requireNoErrors,
  withAnswerOptions,
  type AnswerOptions,
} from './reading';
import { withCompany } from './session';

export const importCommand = withAnswerOptions(new Command('import'))
  .description(
    '施設、単価、契約、請求除外、配布、繰越残高、入金のファイルと、銀行や収納代行会社のファイルをまとめて取り込みます',
  )
  .argument('<FILE...>', 'CSV、TSV、xlsx、全銀形式のファイル（順不同）')
  .option('--dry-run', '取り込まずに、金額への影響、件数とエラーを表示します')
  .action(async (paths: string[], options: AnswerOptions & { dryRun?: true }, command: Command) => {
    const input = { files: await readAll(paths), answers: answersOf(options), dry_run: options.dryRun };
    await withCompany(command, async (call) => {
      const { data } = await call(importFiles, input).catch((error: unknown) => {
        throw error instanceof Refusal && error.errors?.files
          ? listing(error.message, error.errors.files)
          : error;
      });
      requireNoErrors(data);
      for (const line of describeEffect(data.effect)) console.log(line);
      for (const tally of data.files) console.log(describeTally(tally));
      for (const { file, label, summary } of data.payment_files)
        console.log(`${file}（${label}）: ${summary}`);
      printNotices(data);
      console.log(
        data.applied ? '取り込みました。' : 'エラーはありません。--dry-run のため、取り込んでいません。',
      );
    });
  });

function describeTally({ file, kind, added, changed, unchanged }: Tally): string {
  const counts = `新規 ${formatNumber(added)}、変更 ${formatNumber(changed)}、変更なし ${formatNumber(unchanged)}`;
  return `${file}（${SheetKind.labelOf(kind)}）: ${counts}`;
}
