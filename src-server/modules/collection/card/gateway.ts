import { randomUUID } from 'node:crypto';
import { present } from '@shared/kit/collections';
import { GatewayFailure, stripeGateway, type CardGateway } from '@server/adapters/stripe';
import { stripeVault, type CardVault } from '@server/adapters/stripe-cards';
import type { App } from '@server/core/app';
import { Refusal } from '@server/core/refusal';
import type { Settings } from '@server/core/settings';
import type { Row } from '@server/db/schema';
import { settle } from './settle-checkout';
import { hashToken } from '@server/modules/office/access/secrets';

/** The demo's payment page is one of our own, marked as a simulation. */
const simulation: CardGateway = {
  open: ({ key, returnUrl }) => Promise.resolve({ id: `demo_${key}`, url: `${returnUrl}&simulation=true` }),
  ask: (id) => Promise.resolve({ id, state: 'open' }),
  close: (id) => Promise.resolve({ id, state: 'expired' }),
};

const simulatedVault: CardVault = {
  openSetup: ({ returnUrl }) =>
    Promise.resolve({ id: `demo_${randomUUID()}`, url: `${returnUrl}&simulation=true` }),
  askSetup: () => Promise.resolve('open'),
  forget: () => Promise.resolve(),
  taken: () => Promise.resolve([]),
  prepare: ({ reference, label, amount }) =>
    Promise.resolve(`demo_${hashToken([reference, label, amount].join()).slice(0, 16)}`),
  confirm: (id, yen) => Promise.resolve({ id, state: 'paid', yen, test: false }),
};

export function vaultOf({ demo, stripe }: Settings): CardVault {
  return demo ? simulatedVault : stripeVault(present(stripe, 'Stripe settings'));
}

export function gatewayOf({ demo, stripe }: Settings): CardGateway {
  return demo ? simulation : stripeGateway(present(stripe, 'Stripe settings'));
}

/** Ends a checkout so that it cannot be paid. If it already has been, the payment is recorded instead. */
export async function closeCheckout(app: App, { id, session_id }: Row<'checkouts'>): Promise<void> {
  if (session_id !== null) return settle(app, await gatewayOf(app.settings).close(session_id));
  // Nobody has its page. Should it have gained one since it was read, it stays open.
  await app.database.db
    .updateTable('checkouts')
    .set({ status: 'expired' })
    .where('id', '=', id)
    .where('session_id', 'is', null)
    .execute();
}

/** Turns Stripe's trouble into words for a family. */
export async function kindly<T>({ log }: App, work: () => Promise<T>): Promise<T> {
  try {
    return await work();
  } catch (error) {
    if (!(error instanceof GatewayFailure)) throw error;
    log.warn({ err: error }, 'Stripe failed');
    throw new Refusal(
      409,
      'カード決済のサービスにつながりませんでした。しばらくしてから、もう一度お試しください。',
    );
  }
}
