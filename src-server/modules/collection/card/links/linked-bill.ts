// What a link opens. Everything that a visitor is shown or pays starts from the one payer and debts found here.
import { sql } from 'kysely';
import { EntryKind, PaymentType } from '@shared/enums/billing';
import { SystemStatus } from '@shared/enums/office';
import { asVisitor } from '@server/core/as-visitor';
import type { Context, PublicContext } from '@server/core/context';
import { conflict, Refusal } from '@server/core/refusal';
import { isAnyOf } from '@server/db/bulk';
import type { InvoiceId, PayerId } from '@server/db/known';
import type { Month } from '@shared/japanese/calendar';
import type { Db } from '@server/db/schema';
import { comingChargeOn } from '@server/modules/billing/ledger/card-state';
import { debtKeyOf } from '@server/modules/billing/ledger/debt-key';
import { isDebitOut } from '@server/modules/billing/ledger/debit-state';
import { collectedBy } from '@server/modules/billing/ledger/standing';
import { isReplaced } from '@server/modules/billing/ledger/undone';
import { claimOf, isSigned, type Claim } from '@server/modules/billing/links/link-token';
import { loadSigners } from '@server/modules/billing/links/pay-links';
import { dueOn, loadAccount } from '@server/modules/billing/receipts/account';
import { takesCards } from '@server/modules/office/company/served-site';
import { sum } from '@shared/kit/collections';
import { billFor, labelOf, type CardBill } from '../card-bill';

interface Target {
  company_id: number;
  payer_id: PayerId;
  /** A reminder's. */
  asked: { amount: number; debt_keys: string[] } | null;
}

export interface Link extends Claim, Target {
  /** Stands for it in checkouts and throttles. It is the same for every paper of one bill, until they are withdrawn. */
  name: string;
}

export interface LinkedDebt {
  id: number;
  invoice_id: InvoiceId | null;
  month: Month | null;
  is_void: boolean;
  is_debit_out: boolean;
}

/** One answer for a guess, an old link and a withdrawn one. */
const noSuchLink = (): Refusal =>
  new Refusal(
    404,
    'このリンクは、期限が切れたか、無効になっています。新しい請求書かマイページをご覧ください。',
  );

async function targetOf(db: Db, { kind, id }: Claim): Promise<Target | undefined> {
  const asked =
    kind === 'reminder' ? sql`json_build_object('amount', amount, 'debt_keys', debt_keys)` : sql`null`;
  const { rows } = await sql<Target>`
    select company_id, payer_id, ${asked} asked from ${sql.table(`${kind}s`)} where id = ${id}`.execute(db);
  return rows[0];
}

export async function followLink(visit: PublicContext, token: string): Promise<[Context, Link]> {
  const { db, today } = visit;
  const claim = claimOf(token);
  const target = claim && (await targetOf(db, claim));
  const [signer] = target ? await loadSigners(db, [target.payer_id]) : [];
  if (!claim || !target || !signer || !isSigned(token, claim, signer) || claim.expires_on < today)
    throw noSuchLink();
  const { system_status } = await db
    .selectFrom('companies')
    .select('system_status')
    .where('id', '=', target.company_id)
    .executeTakeFirstOrThrow();
  if (system_status !== SystemStatus.running)
    throw conflict('ただいま、サービスを停止しています。時間をおいて、もう一度お試しください。');
  const name = `${claim.kind} ${claim.id} ${signer.withdrawals}`;
  return [asVisitor(visit, target.company_id, 'お支払いリンク'), { ...claim, ...target, name }];
}

/** Oldest first. A reminder's follow their invoices through a reissue. */
export function debtsOf({ db }: Context, { company_id, payer_id, id, asked }: Link): Promise<LinkedDebt[]> {
  return db
    .selectFrom('ledger_entries as debt')
    .leftJoin('invoices', (join) =>
      join.onRef('invoices.id', '=', 'debt.invoice_id').on('debt.kind', '=', EntryKind.invoice),
    )
    .select(['debt.id', 'invoices.id as invoice_id', 'invoices.month'])
    .select([
      sql<boolean>`${isReplaced()}`.as('is_void'),
      sql<boolean>`${isDebitOut('debt.id')}`.as('is_debit_out'),
    ])
    .where('debt.company_id', '=', company_id)
    .where('debt.payer_id', '=', payer_id)
    .where(
      asked
        ? sql<boolean>`coalesce(${debtKeyOf()}, debt.id::text) = any(${asked.debt_keys}) and not ${isReplaced()}`
        : sql<boolean>`invoices.id = ${id}`,
    )
    .orderBy('invoices.month', (order) => order.asc().nullsFirst())
    .orderBy('debt.id')
    .execute();
}

/** A reminder's link never takes more in all than the reminder asked for. */
async function limitOf({ db }: Context, { asked, name }: Link): Promise<number> {
  if (!asked) return Infinity;
  const paid = await db
    .selectFrom('checkouts')
    .select(['amount', 'returned'])
    .where('link', '=', name)
    .where('status', '=', 'paid')
    .execute();
  return asked.amount - sum(paid, ({ amount, returned }) => amount - returned);
}

/** `due` also has what a card cannot pay: a debt that is out for debit, or written off. */
export async function billOf(
  ctx: Context,
  link: Link,
  debts: readonly LinkedDebt[],
): Promise<CardBill & { due: number }> {
  const { book } = await loadAccount(ctx, link.payer_id);
  const limit = await limitOf(ctx, link);
  let left = limit;
  const items = debts.flatMap(({ id, month, is_debit_out }) => {
    const amount = is_debit_out ? 0 : Math.min(left, book.entry(id).remaining);
    if (amount <= 0) return [];
    left -= amount;
    return { payer_id: link.payer_id, debt_id: id, label: labelOf(month, null), amount };
  });
  const due = Math.min(
    limit,
    sum(debts, ({ id }) => dueOn(book, book.entry(id))),
  );
  return { ...(await billFor(ctx, items)), due };
}

/** Whether a debit or a saved card is to pay all that is left of them. */
export async function paysItself(ctx: Context, debts: readonly LinkedDebt[]): Promise<boolean> {
  const { db, today } = ctx;
  const byCard = (await takesCards(ctx, ctx.companyId)) && sql`${comingChargeOn(today)} is not null`;
  const { all } = await db
    .selectFrom('open_items')
    .innerJoin('ledger_entries as owed', 'owed.id', 'entry_id')
    .leftJoin('invoices', 'invoices.id', 'owed.invoice_id')
    .select(
      sql<boolean | null>`bool_and(${isDebitOut()} or invoices.id is not null
        and (${collectedBy(today)} = ${PaymentType.debit} or ${byCard}))`.as('all'),
    )
    .where(
      isAnyOf(
        'entry_id',
        debts.map(({ id }) => id),
      ),
    )
    .executeTakeFirstOrThrow();
  return all ?? false;
}
