import { createInterface } from 'node:readline/promises';
import { Writable } from 'node:stream';
import { Refusal } from '../core/refusal';

/** Never an argument, which other users of the machine could read. */
export async function adminPassword(): Promise<string> {
  return process.env.HIYORI_ADMIN_PASSWORD ?? askPassword();
}

async function askPassword(): Promise<string> {
  if (!process.stdin.isTTY)
    throw new Refusal(422, '管理者のパスワードを環境変数 HIYORI_ADMIN_PASSWORD で指定してください。');
  const unseen = new Writable({ write: (_chunk, _encoding, next) => next() });
  const terminal = createInterface({ input: process.stdin, output: unseen, terminal: true });
  async function ask(prompt: string): Promise<string> {
    process.stderr.write(prompt);
    const answer = await terminal.question('');
    process.stderr.write('\n');
    return answer;
  }
  try {
    const password = await ask('管理者のパスワード: ');
    if (password !== (await ask('もう一度: '))) throw new Refusal(422, '2回のパスワードが一致しません。');
    return password;
  } finally {
    terminal.close();
  }
}
