import { Command, Option } from 'commander';
import * as z from 'zod';
import { newPassword } from '@shared/api/office/access';
import { fieldErrorsOf } from '@shared/api/kit/endpoint';
import * as field from '@shared/api/kit/fields';
import { Rounding, TaxBasis } from '@shared/enums/billing';
import type { Choices } from '@shared/enums/define';
import { openApp } from '../core/app';
import { invalidFields } from '../core/refusal';
import { readSettings } from '../core/settings';
import { foundInstallation } from '../modules/office/access/found-installation';
import { adminPassword } from './admin-password';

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
      password: await adminPassword(),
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
      await foundInstallation(app, profile, { email, password });
    } finally {
      await app.database.close();
    }
    console.log(`${company} を作成しました。hiyori serve で起動し、${email} でログインできます。`);
  });
