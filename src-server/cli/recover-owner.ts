import { Command } from 'commander';
import * as z from 'zod';
import { newPassword } from '@shared/api/office/access';
import { fieldErrorsOf } from '@shared/api/kit/endpoint';
import { openApp } from '../core/app';
import { invalidFields } from '../core/refusal';
import { readSettings } from '../core/settings';
import { recoverOwner } from '../modules/office/access/recover-owner';
import { adminPassword } from './admin-password';
import { requireDatabase } from './session';

export const recoverOwnerCommand = new Command('recover-owner')
  .description('init で作った管理者のパスワードを設定し直します')
  .option('--reset-totp', '2段階認証も解除します')
  .action(async ({ resetTotp = false }: { resetTotp?: boolean }) => {
    const settings = readSettings(process.env);
    requireDatabase(settings.database);
    const parsed = z.object({ password: newPassword }).safeParse({ password: await adminPassword() });
    if (!parsed.success) throw invalidFields(fieldErrorsOf(parsed.error));

    const app = await openApp(settings);
    try {
      const login = await recoverOwner(app, { ...parsed.data, resetTotp });
      console.log(`${login} のパスワードを設定しました。`);
    } finally {
      await app.database.close();
    }
  });
