import { formatPhone } from '@shared/japanese/phone';
import { notFound } from '@server/core/refusal';
import type { Db } from '@server/db/schema';

/** The company's name and the number for families to ring, with its hyphens. */
export async function contactOf(db: Db, companyId: number): Promise<{ name: string; phone: string | null }> {
  const { name, phone } = await db
    .selectFrom('companies')
    .innerJoin('company_masters', 'company_masters.company_id', 'companies.id')
    .select(['companies.name', 'phone'])
    .where('companies.id', '=', companyId)
    .where('in_use', '=', true)
    .executeTakeFirstOrThrow();
  return { name, phone: phone && formatPhone(phone) };
}

/** The company that speaks to a visitor who is not yet known to belong to any. */
export async function firstCompanyId(db: Db): Promise<number> {
  const { id } = await db
    .selectFrom('companies')
    .select('id')
    .orderBy('id')
    .limit(1)
    .executeTakeFirstOrThrow(notFound);
  return id;
}
