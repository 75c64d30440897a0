import { readFile, stat } from 'node:fs/promises';
import { Command } from 'commander';
import {
  describeErrors,
  describeFinding,
  FILE_TOO_LARGE,
  ImportKind,
  MAX_FILE_BYTES,
  type Tally,
  type Upload,
} from '@shared/api/imports';
import { formatNumber } from '@shared/japanese/format';
import { Refusal } from '../core/refusal';
import { importFiles } from '../modules/imports/import-files';
import { fileProblem } from './file-errors';
import { withCompany } from './session';

export const importCommand = new Command('import')
  .description(
    '単価、契約、請求除外、配布、繰越残高、入金のファイルと、銀行や収納代行会社のファイルをまとめて取り込みます',
  )
  .argument('<FILE...>', 'CSV、TSV、xlsx、全銀形式のファイル（順不同）')
  .option('--dry-run', '取り込まずに、件数とエラーを表示します')
  .action(async (paths: string[], { dryRun }: { dryRun?: true }, command: Command) => {
    const files = await readAll(paths);
    await withCompany(command, async (call) => {
      const { data } = await call(importFiles, { files, dry_run: dryRun }).catch((error: unknown) => {
        throw error instanceof Refusal && error.errors?.files
          ? listing(error.message, error.errors.files)
          : error;
      });
      if (data.error_count > 0) {
        const { headline, lines } = describeErrors(data);
        throw listing(headline, lines);
      }
      for (const notice of data.notices) console.error(`注意: ${describeFinding(notice)}`);
      for (const tally of data.files) console.log(describeTally(tally));
      for (const { file, label, summary } of data.payment_files)
        console.log(`${file}（${label}）: ${summary}`);
      console.log(
        data.applied ? '取り込みました。' : 'エラーはありません。--dry-run のため、取り込んでいません。',
      );
    });
  });

function listing(headline: string, lines: string[]): Refusal {
  return new Refusal(422, [...lines, headline].join('\n'));
}

function describeTally({ file, kind, added, changed, unchanged }: Tally): string {
  const counts = `新規 ${formatNumber(added)}、変更 ${formatNumber(changed)}、変更なし ${formatNumber(unchanged)}`;
  return `${file}（${ImportKind.labelOf(kind)}）: ${counts}`;
}

async function readAll(paths: string[]): Promise<Upload[]> {
  const files: Upload[] = [];
  const causes: string[] = [];
  for (const name of paths) {
    try {
      if ((await stat(name)).size > MAX_FILE_BYTES) causes.push(`${name}: ${FILE_TOO_LARGE}`);
      else files.push({ name, bytes: await readFile(name) });
    } catch (error) {
      causes.push(fileProblem(name, error));
    }
  }
  if (causes.length > 0) throw listing('何も取り込んでいません。', causes);
  return files;
}
