import type { PublicContext } from '@server/core/context';
import { firstCompanyId } from './contact';

/** Whether card payment may be offered to a company's families. The demo simulates it. */
export async function takesCards(
  { app, db }: Pick<PublicContext, 'app' | 'db'>,
  companyId: number,
): Promise<boolean> {
  const { demo, stripe } = app.settings;
  return demo || (stripe !== null && companyId === (stripe.companyId ?? (await firstCompanyId(db))));
}
