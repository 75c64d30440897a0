import { createInterface } from 'node:readline/promises';
import { Writable } from 'node:stream';
import { Command, Option } from 'commander';
import * as z from 'zod';
import { newPassword } from '@shared/api/access';
import { fieldErrorsOf } from '@shared/api/kit/endpoint';
import * as field from '@shared/api/kit/fields';
import { Rounding, TaxBasis } from '@shared/enums/billing';
import type { Choices } from '@shared/enums/define';
import { openApp } from '../core/app';
import { invalidFields, Refusal } from '../core/refusal';
import { readSettings } from '../core/settings';
import { foundInstallation } from '../modules/access/found-installation';

const initInput = z.object({
  company: field.text(100),
  email: field.email,
  taxBasis: field.choice(TaxBasis),
  rounding: field.choice(Rounding),
  registrationNumber: field.optional(field.registrationNumber),
  password: newPassword,
});

const valuesOf = ({ options }: Pick<Choices<string>, 'options'>): string[] =>
  options.map(({ value }) => value);

export const initCommand = new Command('init')
  .description('データベース、運営会社、最初の管理者を作ります')
  .requiredOption('--company <name>', '運営会社の名前')
  .requiredOption('--email <address>', '管理者のメールアドレス')
  .addOption(
    new Option('--tax-basis <basis>', '単価が税込か税抜か')
      .choices(valuesOf(TaxBasis))
      .default(TaxBasis.inclusive),
  )
  .addOption(
    new Option('--rounding <way>', '消費税の端数処理').choices(valuesOf(Rounding)).default(Rounding.down),
  )
  .option('--registration-number <number>', '適格請求書の登録番号（T と13桁）')
  .action(async (options: object) => {
    const parsed = initInput.safeParse({
      ...options,
      password: process.env.HIYORI_ADMIN_PASSWORD ?? (await askPassword()),
    });
    if (!parsed.success) throw invalidFields(fieldErrorsOf(parsed.error));
    const { company, email, password, taxBasis, rounding, registrationNumber } = parsed.data;

    const app = await openApp(readSettings(process.env));
    try {
      const profile = {
        name: company,
        tax_basis: taxBasis,
        rounding,
        registration_number: registrationNumber,
      };
      await foundInstallation(app.database.db, profile, { email, password });
    } finally {
      await app.database.close();
    }
    console.log(`${company} を作成しました。hiyori serve で起動し、${email} でログインできます。`);
  });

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
