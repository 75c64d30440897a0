import { sql } from 'kysely';
import * as api from '@shared/api/collection/saved-cards';
import { EntryKind, PaymentType } from '@shared/enums/billing';
import { ProcessStatus } from '@shared/enums/contracts';
import { present, unique } from '@shared/kit/collections';
import { cardConsent } from '@shared/rules/card-terms';
import { familyPath } from '@shared/screens/family-screens';
import type { KeptCard } from '@server/adapters/stripe-cards';
import type { Context } from '@server/core/context';
import { after, HOUR_MS } from '@server/core/durations';
import { conflict } from '@server/core/refusal';
import { implement } from '@server/core/use-case';
import type { Row } from '@server/db/schema';
import { comingChargeOn } from '@server/modules/billing/ledger/card-state';
import { throttle } from '@server/modules/office/access/throttle';
import { contactOf } from '@server/modules/office/company/contact';
import { takesCards } from '@server/modules/office/company/served-site';
import { requireDemo } from '../check-checkout';
import { kindly, vaultOf } from '../gateway';
import { followSetup, keepCard } from './follow-setup';
import { removeCard } from './remove-card';

const talksToStripe = { transaction: 'none' } as const;

/** One for each visit to Stripe's page, oldest first. */
function cardsOf({ db, actor }: Context): Promise<Row<'saved_cards'>[]> {
  return db
    .selectFrom('saved_cards')
    .selectAll()
    .where('account_id', '=', actor.accountId)
    .orderBy('id')
    .execute();
}

/** The card payers that the caller signs for. A relative may pay a bill, but not arrange how it is paid. */
async function coveredBy(ctx: Context): Promise<string[]> {
  if (!(await takesCards(ctx, ctx.companyId))) return [];
  const payers = await ctx
    .from('payers')
    .leftJoin('contracts', 'contracts.id', 'payers.contract_id')
    .leftJoin('people', 'people.id', 'contracts.user_id')
    .select(
      sql<string>`coalesce(people.name || ' 様のご利用料金', payers.recipient_name || ' 様あてのご請求')`.as(
        'words',
      ),
    )
    .where('payers.payment_type', '=', PaymentType.card)
    .where('payers.retired', '=', false)
    .where(
      sql<boolean>`(payers.contract_id is null or contractor_user_id = ${ctx.actor.personId}
        and process_status <> ${ProcessStatus.cancelled}
        and (main_payer_id is null or exists (select from shares where payer_id = payers.id)))`,
    )
    .orderBy('payers.id')
    .execute();
  return unique(payers.map(({ words }) => words));
}

async function consentFor({ db, companyId }: Context): Promise<string> {
  return cardConsent((await contactOf(db, companyId)).name);
}

export function shown({
  brand,
  last4,
  expires,
}: Pick<Row<'saved_cards'>, keyof api.SavedCard>): api.SavedCard {
  return { brand: present(brand), last4: present(last4), expires: present(expires) };
}

export const getOwnCard = implement(api.getOwnCard, async (ctx) => {
  const card = (await cardsOf(ctx)).find(({ status }) => status === 'active');
  const invoices = await ctx
    .from('invoices')
    .innerJoin('ledger_entries as debt', 'debt.invoice_id', 'invoices.id')
    .innerJoin('open_items', 'entry_id', 'debt.id')
    .select(['invoices.id', 'invoices.month', 'remaining as due', comingChargeOn(ctx.today).as('card_on')])
    .where('debt.kind', '=', sql.lit(EntryKind.invoice))
    .where('invoices.payment_type', '=', PaymentType.card)
    .where('remaining', '>', 0)
    .orderBy('number')
    .execute();
  const offered = await takesCards(ctx, ctx.companyId);
  return {
    data: {
      card: card ? shown(card) : null,
      covers: await coveredBy(ctx),
      consent: await consentFor(ctx),
      invoices: offered ? invoices : invoices.map((invoice) => ({ ...invoice, card_on: null })),
    },
  };
});

export const startSavingCard = implement(
  api.startSavingCard,
  async (ctx, { consent }) => {
    const { app, db, now } = ctx;
    const account_id = present(ctx.actor.accountId);
    if ((await coveredBy(ctx)).length === 0)
      throw conflict('お支払い方法がクレジットカードのご契約がないため、カードは登録できません。');
    if (consent !== (await consentFor(ctx)))
      throw conflict('ご同意いただく内容が変わりました。画面を読み込み直して、お確かめください。');
    await throttle(ctx, 'cardsByAccount', account_id).count();

    const cards = await cardsOf(ctx);
    const customer = cards.findLast((card) => card.stripe_customer)?.stripe_customer ?? null;
    const returnUrl =
      present(app.settings.publicUrl, 'the public URL') +
      familyPath('users.card', { back: cards.length + 1 });
    const { id: session_id, url } = await kindly(app, () =>
      vaultOf(app.settings).openSetup({ customer, returnUrl, expiresAt: after(now, HOUR_MS) }),
    );
    await db
      .insertInto('saved_cards')
      .values({
        ...{ company_id: ctx.companyId, account_id, session_id },
        ...{ consent, consented_at: now, consent_address: ctx.visit?.address },
      })
      .execute();
    ctx.audit({ subject: { table: 'accounts', id: account_id }, personId: ctx.actor.personId ?? undefined });
    return { data: { url } };
  },
  talksToStripe,
);

export const SIMULATED_CARD: KeptCard = {
  ...{ stripe_customer: 'demo', payment_method: 'demo', authentication: 'authenticated' },
  ...{ brand: 'visa', last4: '4242', expires: '2034-12' },
};

export const checkSavingCard = implement(
  api.checkSavingCard,
  async (ctx, { visit, simulation }) => {
    const { app } = ctx;
    const card = (await cardsOf(ctx))[visit - 1];
    if (simulation) requireDemo(ctx);
    if (card?.status === 'pending')
      await (simulation
        ? keepCard(app, card, SIMULATED_CARD)
        : kindly(app, () => followSetup(app, card.session_id)));
    return { data: { saved: (await cardsOf(ctx))[visit - 1]?.status === 'active' } };
  },
  talksToStripe,
);

export const removeOwnCard = implement(api.removeOwnCard, async (ctx) => {
  await removeCard(ctx, present(ctx.actor.accountId));
  return { message: 'カードを削除しました' };
});
