import { Command } from 'commander';
import { openApp, type App } from '../core/app';
import { Refusal } from '../core/refusal';
import { readSettings, type Settings } from '../core/settings';

export const serveCommand = new Command('serve')
  .description('API、画面、バックグラウンド処理を動かします')
  .action(async () => {
    const app = await openApp(readSettings(process.env));
    for (const notice of noticesOf(app.settings)) console.error(notice);
    await serveUntilStopped(app, (url) => console.log(`Hiyori: ${url}`));
  });

function noticesOf({ mail, sms, publicUrl }: Settings): string[] {
  return [
    !mail && 'SMTP_URL が未設定のため、メールは送りません。メールでのパスワード再設定は使えません。',
    !sms &&
      'TWILIO_ACCOUNT_SID が未設定のため、SMS は送りません。QRコードからの申込みは停止し、ご家族には電話番号を案内します。',
    publicUrl === null &&
      'HIYORI_PUBLIC_URL が未設定のため、リンクとQRコードには待ち受けアドレスを使います。',
  ].filter((notice) => notice !== false);
}

/** Serves until a signal says to stop, then finishes the requests in hand and closes the database. */
export async function serveUntilStopped(app: App, onListening: (url: string) => void): Promise<void> {
  // Loaded here so that the other commands start without the web server.
  const { startServing } = await import('../serving');
  const stopped = new Promise((resolve) => process.once('SIGINT', resolve).once('SIGTERM', resolve));
  try {
    const serving = await startServing(app);
    onListening(serving.url);
    await stopped;
    await serving.stop();
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'EADDRINUSE') throw error;
    throw new Refusal(
      409,
      `ポート ${app.settings.port} は使用中です。環境変数 PORT で別の番号を指定してください。`,
    );
  } finally {
    await app.database.close();
  }
}
