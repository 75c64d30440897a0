// Whom an entry applies for. Its cookie is shared by every tab, so this can change under an open page.
import type { Parties } from '@shared/api/families/own-applications';
import { present } from '@shared/kit/collections';
import type { PublicContext } from '@server/core/context';
import { accountOf } from './applicant';
import type { Entry } from './entries';
import { nextStepOf, personOf, userIn } from './read-entry';

/** Null until nothing but the plan and the consent is left. */
export async function partiesOf(ctx: PublicContext, entry: Entry | null): Promise<Parties | null> {
  if (!entry || entry.account_id === null || entry.user_id === null) return null;
  const contractor = await personOf(ctx, (await accountOf(ctx, entry.account_id)).person_id);
  if (nextStepOf(entry, contractor) !== 'contract') return null;
  const user = await userIn(ctx, entry);
  const { id, name, postal_code, address } = contractor;
  return {
    user: { id: user.id, name: user.name },
    contractor: { id, name, postal_code, address },
    relationship: present(entry.relationship),
  };
}
