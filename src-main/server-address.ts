import { getSystemStatus } from '@shared/api/office/company';
import { toHalfWidth } from '@shared/japanese/text';
import { VERSION_HEADER } from '@shared/protocol/version';
import { parseJson } from './json';
import type { Network } from './network';
import { Problem } from './problem';

const LOOPBACK = /^(localhost|127(\.\d+){3}|\[::1\])$/;
const PATIENCE_MS = 10_000;

/** The origin of an address as it was typed or pasted. A password crosses a network only under TLS. */
export function parseServerAddress(typed: string): string {
  const text = toHalfWidth(typed);
  if (text === '') throw new Problem('アドレスを入力してください。');
  const hasScheme = text.includes('://');
  const whole = hasScheme ? text : `https://${text}`;
  const url = URL.canParse(whole) ? new URL(whole) : null;
  if (!url || !['http:', 'https:'].includes(url.protocol) || url.username || url.password)
    throw new Problem('アドレスは https://hiyori.example.jp の形で入力してください。');

  const isLoopback = LOOPBACK.test(url.hostname);
  if (url.protocol === 'http:' && !isLoopback)
    throw new Problem('通信を暗号化するため、https:// で始まるアドレスを入力してください。');
  return isLoopback && !hasScheme ? new URL(`http://${text}`).origin : url.origin;
}

/** Makes sure that Hiyori answers there, without sending any cookie. */
export async function checkServer(server: string, network: Network): Promise<void> {
  let response: Response;
  let text: string;
  try {
    response = await network.fetch(server + getSystemStatus.path, {
      credentials: 'omit',
      redirect: 'error',
      signal: AbortSignal.timeout(PATIENCE_MS),
    });
    text = await response.text();
  } catch (error) {
    throw new Problem(
      String(error).includes('ERR_CERT')
        ? 'サーバーの証明書を確認できません。システム管理者に連絡してください。'
        : 'サーバーに接続できません。アドレスと通信状況を確かめてください。',
    );
  }
  const { status, headers } = response;
  if (status >= 500)
    throw new Problem(`サーバーがエラーを返しました（${status}）。時間をおいてお試しください。`);
  // Another version may answer in another shape, and the page then says which side to update.
  if (!headers.has(VERSION_HEADER) && !getSystemStatus.output.safeParse(parseJson(text)).success)
    throw new Problem('Hiyori のサーバーではないようです。アドレスを確かめてください。');
}
