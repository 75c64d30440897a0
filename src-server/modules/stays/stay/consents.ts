import type { Db, Row } from '@server/db/schema';

export type Consent = Row<'consents'> & { terms: string };

/** The last consent that the present contractor gave on a phone. One on paper has none. */
export async function consentOf(db: Db, contract: Row<'contracts'>): Promise<Consent | null> {
  const consent = await db
    .selectFrom('consents')
    .innerJoin('agreed_terms', (join) =>
      join
        .onRef('agreed_terms.company_id', '=', 'consents.company_id')
        .onRef('version', '=', 'terms_version'),
    )
    .selectAll('consents')
    .select('body as terms')
    .where('contract_id', '=', contract.id)
    .where('signer_id', '=', contract.contractor_user_id)
    .orderBy('id', 'desc')
    .limit(1)
    .executeTakeFirst();
  return consent ?? null;
}
