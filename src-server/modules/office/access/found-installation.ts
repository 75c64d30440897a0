import { sql } from 'kysely';
import { Role } from '@shared/enums/roles';
import type { App } from '@server/core/app';
import { conflict } from '@server/core/refusal';
import { runTask } from '@server/core/run';
import { createCompany, type NewCompany } from '../company/create-company';
import { hashNewPassword } from './weak-passwords';

/** Makes the first company and its owner. It is no use case, since there is nobody yet to run it. */
export async function foundInstallation(
  app: App,
  company: NewCompany,
  owner: { email: string; password: string },
): Promise<number> {
  const password_hash = await hashNewPassword(owner.password, owner.email, 'password');
  return runTask(app, { name: 'access.foundInstallation', title: '初期設定' }, async ({ db }) => {
    await sql`lock table companies in exclusive mode`.execute(db);
    const existing = await db.selectFrom('companies').select('name').executeTakeFirst();
    if (existing) throw conflict(`このデータベースは「${existing.name}」で初期設定が済んでいます。`);

    const company_id = await createCompany(db, company);
    await db
      .insertInto('accounts')
      .values({
        company_id,
        role: Role.Syscon,
        name: '管理者',
        login: owner.email,
        password_hash,
        is_owner: true,
      })
      .execute();
    return company_id;
  });
}
