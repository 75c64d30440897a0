import { createHash } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { Command } from 'commander';
import { loginTypeOf, Role } from '@shared/enums/roles';
import { openApp } from '../core/app';
import { dataFolderFor, readSettings } from '../core/settings';
import { DEMO_LOGINS, DEMO_PASSWORD } from '@shared/screens/demo-logins';
import { serveUntilStopped } from './serve';

export const demoCommand = new Command('demo')
  .description('架空の会社のデータで、このコンピューターからだけ使えるデモを動かします')
  .action(async () => {
    // The password is published, so no other setting is read: no server's database, no outside address, no mail.
    const { PORT, HIYORI_DATA_DIR = '' } = process.env;
    const folder = resolve(HIYORI_DATA_DIR || dataFolderFor('hiyori-demo'));
    const settings = { ...readSettings({ PORT, HIYORI_DATA_DIR: folder }), demo: true };

    const { prepareDemoFolder } = await import('../demo/demo-folder');
    await prepareDemoFolder(settings, folder, thisBuild(), () =>
      console.error('デモのデータを作成しています…'),
    );
    await serveUntilStopped(await openApp(settings), (url) => console.log(welcome(url, folder)));
  });

/** A fingerprint of the built program. Null when it runs from its sources, which may have changed. */
function thisBuild(): string | null {
  if (!import.meta.filename.endsWith('.js')) return null;
  const hash = createHash('sha256');
  const scripts = readdirSync(import.meta.dirname).filter((name) => name.endsWith('.js'));
  for (const name of scripts.sort()) hash.update(readFileSync(join(import.meta.dirname, name)));
  return hash.digest('hex');
}

function welcome(url: string, folder: string): string {
  const logins = DEMO_LOGINS.map(({ role, login }) => {
    const page = `${url}/login/${loginTypeOf(role)}`;
    return `  ${Role.labelOf(role).padEnd(8, '　')}${login.padEnd(28)}${page}`;
  });
  return [
    `Hiyori: ${url}`,
    '',
    ...logins,
    '',
    `  パスワード（共通）: ${DEMO_PASSWORD}`,
    `  データ: ${folder}（すべて架空です。日付が変わると、次の起動で作り直します）`,
    '  終了するには Ctrl+C を押してください。',
  ].join('\n');
}
