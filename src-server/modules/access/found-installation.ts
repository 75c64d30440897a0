import { sql } from 'kysely';
import { Role } from '@shared/enums/roles';
import { conflict } from '../../core/refusal';
import type { Db } from '../../db/schema';
import { createCompany, type NewCompany } from '../company/create-company';
import { hashNewPassword } from './weak-passwords';

/** Makes the first company and its owner. It is no use case, since there is nobody yet to run it. */
export async function foundInstallation(
  db: Db,
  company: NewCompany,
  owner: { email: string; password: string },
): Promise<number> {
  const password_hash = await hashNewPassword(owner.password, owner.email, 'password');
  return db.transaction().execute(async (trx) => {
    await sql`lock table companies in exclusive mode`.execute(trx);
    const existing = await trx.selectFrom('companies').select('name').executeTakeFirst();
    if (existing) throw conflict(`このデータベースは「${existing.name}」で初期設定が済んでいます。`);

    const company_id = await createCompany(trx, company);
    await trx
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
