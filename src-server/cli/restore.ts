import { Command } from 'commander';
import { formatNumber } from '@shared/japanese/format';
import { readSettings } from '../core/settings';
import { checkBackup } from '../db/backup/format';
import { load } from '../db/backup/load';
import { openDatabase } from '../db/database';
import { holdRestored } from '../modules/office/outbox/holds';
import { fileRefusal } from './file-errors';
import { progressPrinter } from './session';

export const restoreCommand = new Command('restore')
  .description('バックアップを、空のデータベースに復元します')
  .argument('<FILE>', 'hiyori backup で作ったファイル')
  .action(async (file: string) => {
    const settings = readSettings(process.env);
    // Before opening, which would create an embedded database.
    const { rows: total } = await checkBackup(file).catch((error: unknown) => {
      throw fileRefusal(file, error);
    });
    const database = await openDatabase(settings.database);
    let held = 0;
    try {
      const print = progressPrinter();
      await load(
        database.db,
        file,
        (done) => print({ done, total, label: '復元しています' }),
        async (trx) => {
          held = await holdRestored(trx, new Date());
        },
      );
    } finally {
      await database.close();
    }
    console.log(`${formatNumber(total)}行を復元しました。`);
    if (settings.stripe)
      console.error(
        'カードの自動決済は、24時間後に再開します。バックアップより後の入金は、それまでに登録してください。',
      );
    if (held > 0)
      console.error(
        `送信待ちだったメール・SMS ${formatNumber(held)}件を保留しました。送るかどうかは、ダッシュボードで選べます。`,
      );
  });
