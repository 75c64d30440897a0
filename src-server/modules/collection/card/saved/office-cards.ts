// What head office sees of saved cards, and does for a family that rings.
import { sql } from 'kysely';
import * as api from '@shared/api/collection/saved-cards';
import { ChargeReason, ChargeStatus } from '@shared/enums/card';
import { formatInvoiceNumber } from '@shared/japanese/format';
import type { Context } from '@server/core/context';
import { equalTo, implementList } from '@server/core/list';
import { payerLabel } from '@server/core/payer-sql';
import { find } from '@server/core/records';
import { conflict } from '@server/core/refusal';
import { implement } from '@server/core/use-case';
import { isAnyOf } from '@server/db/bulk';
import type { Row } from '@server/db/schema';
import { comingChargeOn, JOIN_CARD } from '@server/modules/billing/ledger/card-state';
import { payersFound } from '@server/modules/billing/ledger/payer-queries';
import { loadLinks } from '@server/modules/billing/links/pay-links';
import { takesCards } from '@server/modules/office/company/served-site';
import { canMail } from '@server/modules/office/outbox/queue-mail';
import { addCharges, endCharges } from './announce-charges';
import { shown } from './own-card';
import { removeCard } from './remove-card';

async function cardOfPayer(
  ctx: Context,
  asked: number,
): Promise<(Row<'saved_cards'> & { holder: string }) | undefined> {
  const { id } = await find(ctx, 'payers', asked);
  const { rows } = await sql<Row<'saved_cards'> & { holder: string }>`
    select card.*, signer.name holder from payers chosen ${JOIN_CARD} where chosen.id = ${id}`.execute(
    ctx.db,
  );
  return rows[0];
}

export const getPayerCard = implement(api.getPayerCard, async (ctx, { id }) => {
  const card = await cardOfPayer(ctx, id);
  if (!card) return { data: null };
  const authenticated = card.authentication === 'authenticated';
  return { data: { ...card, ...shown(card), consented_at: card.consented_at.toISOString(), authenticated } };
});

export const removePayerCard = implement(api.removePayerCard, async (ctx, { id }) => {
  const card = await cardOfPayer(ctx, id);
  if (!card) throw conflict('登録されたカードはありません。');
  await removeCard(ctx, card.account_id);
  return { message: 'カードを削除しました' };
});

export const getOnlinePayment = implement(api.getOnlinePayment, async (ctx, input) => {
  const invoice = await find(ctx, 'invoices', input.id);
  const { id, payer_id } = invoice;
  const cards = await takesCards(ctx, ctx.companyId);
  const { coming } = await ctx
    .from('invoices')
    .select(comingChargeOn(ctx.today).as('coming'))
    .where('id', '=', id)
    .executeTakeFirstOrThrow();
  const stored = await ctx.from('card_charges').selectAll().where('invoice_id', '=', id).executeTakeFirst();
  const planned =
    cards && coming !== null ? { status: ChargeStatus.announced, reason: null, charge_on: coming } : null;
  const last = await ctx
    .from('link_withdrawals')
    .selectAll()
    .where('payer_id', '=', payer_id)
    .orderBy('id', 'desc')
    .executeTakeFirst();
  const linkOf = await loadLinks(ctx, [payer_id]);
  return {
    data: {
      charge: stored ?? planned,
      link: cards || canMail(ctx.app.settings) ? linkOf({ ...invoice, kind: 'invoice' }) : null,
      withdrawn: last ? { at: last.withdrawn_at.toISOString(), by: last.withdrawn_by } : null,
    },
  };
});

export const stopCharge = implement(
  api.stopCharge,
  async (ctx, input) => {
    const { id } = await find(ctx, 'invoices', input.id);
    // One that is not announced yet must be stored, so that it never is.
    await addCharges(ctx, [id]);
    if ((await endCharges(ctx, sql`invoice_id = ${id}`, sql.lit(ChargeReason.stopped))) === 0)
      throw conflict('止められる自動決済はありません。決済の処理中か、すでに終わっています。');
    ctx.audit({ subject: { table: 'invoices', id } });
    return { message: 'この請求書の自動決済を止めました' };
  },
  { holds: ['checkouts'] },
);

export const listCardCharges = implementList(api.cardCharges, {
  matches(ctx, { status, unpaid, q }) {
    let query = ctx.from('card_charges').select('id').where(equalTo({ status }));
    if (unpaid) query = query.where('debt_id', 'in', ctx.from('open_items').select('entry_id'));
    return q === null ? query : query.where('payer_id', 'in', payersFound(ctx, q));
  },
  sorts: { charge_on: 'charge_on' },
  rows: (ctx, ids) =>
    ctx
      .from('card_charges')
      .innerJoin('invoices', 'invoices.id', 'card_charges.invoice_id')
      .innerJoin('payers', 'payers.id', 'card_charges.payer_id')
      .select(['card_charges.id', 'invoice_id', 'number', 'month', payerLabel.as('payer')])
      .select(['card_charges.status', 'reason', 'charge_on'])
      .select([
        sql<number>`coalesce((select amount from checkouts where id = checkout_id and status = 'paid'), card_charges.amount)`.as(
          'amount',
        ),
        sql<number>`coalesce((select remaining from open_items where entry_id = debt_id), 0)`.as('remaining'),
      ])
      .where(isAnyOf('card_charges.id', ids))
      .execute(),
  csv: {
    決済日: (row) => row.charge_on,
    請求書番号: (row) => formatInvoiceNumber(row.number),
    請求月: (row) => row.month,
    請求先: (row) => row.payer,
    金額: (row) => row.amount,
    結果: (row) => ChargeStatus.labelOf(row.status),
    理由: (row) => row.reason && ChargeReason.labelOf(row.reason),
    未入金: (row) => row.remaining,
  },
});
