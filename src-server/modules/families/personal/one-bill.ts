// A contractor's contracts on one bill: their main payer is a named payer that is the contractor.

import { sql, type SqlBool } from 'kysely';
import * as api from '@shared/api/families/personal';
import { MandateStatus, ProcessStatus } from '@shared/enums/contracts';
import { firstDayOf, monthOf, type IsoDate } from '@shared/japanese/calendar';
import { namedPayerFields } from '@shared/api/billing/payers';
import { needsMandate } from '@shared/rules/payment-traits';
import { present } from '@shared/kit/collections';
import type { Context } from '@server/core/context';
import type { PayerId } from '@server/db/known';
import type { Row } from '@server/db/schema';
import { addNamedPayer } from '@server/modules/billing/payers/save-payer';
import { conflict, forbidden } from '@server/core/refusal';
import { differences, find, findToChange, saveChanges } from '@server/core/records';
import { firstOpenMonth, loadBillingTerms } from '@server/modules/office/company/billing-terms';
import { implement } from '@server/core/use-case';
import { isAnyOf } from '@server/db/bulk';
import { isOnHold } from '@server/modules/people/persons/collection-holds';
import { mandateOfPayer } from '@server/modules/stays/stay/contract-payers';
import { ownPayerId } from '@server/core/payer-sql';
import { replaceMandate, setMainPayer } from '@server/modules/stays/contracts/set-billing';
import { CONTRACTOR_ONLY } from './own-billing';
import { accountShown, asNamed, ownRecord, recipientOf, saveChoices, type Recipient } from './payer-choices';
import { hasSigned } from './contract-head';
import { ownNamedPayers } from './who-pays';
import { copyOf } from '@server/modules/stays/stay/mandate-store';

type Stay = Row<'contracts'> & { own_id: PayerId; user_name: string; customer_name: string };

interface Plan {
  self: Row<'people'>;
  /** The one that the caller already is. */
  named: Row<'payers'> | undefined;
  joined: Stay[];
  joinable: Stay[];
  /** Whose method, account and address the bill would have. */
  model: Row<'payers'>;
}

/** The caller's contracts that a close has yet to bill. One that is settled, or held after a death, stays as it is. */
function movableContracts(ctx: Context, open: IsoDate | null): Promise<Stay[]> {
  return ctx
    .from('contracts')
    .innerJoin('people', 'people.id', 'contracts.user_id')
    .innerJoin('customers', 'customers.id', 'contracts.customer_id')
    .selectAll('contracts')
    .select([ownPayerId.as('own_id'), 'people.name as user_name', 'customers.name as customer_name'])
    .where('contractor_user_id', '=', ctx.actor.personId)
    .where('process_status', '=', ProcessStatus.accepted)
    .where(
      sql<SqlBool>`coalesce(end_on >= ${open}, true) and not ${isOnHold()}
      and not exists (select from invoices where settles_id = contracts.id and coalesce(month >= ${open && monthOf(open)}::text, true))
      and not exists (
        select from shares join payers on payers.id = payer_id
        where shares.contract_id = contracts.id and coalesce(shares.end_on >= ${open}, true)
          and (payers.contract_id = contracts.id or payers.person_id = contractor_user_id))`,
    )
    .orderBy('contracts.id')
    .execute();
}

/** Null if the contract has no other to share a bill with. */
async function planOneBill(ctx: Context, { id }: Row<'contracts'>): Promise<Plan | null> {
  const month = firstOpenMonth(await loadBillingTerms(ctx));
  const open = month && firstDayOf(month);
  const stays = await movableContracts(ctx, open);
  const here = stays.find((stay) => stay.id === id);
  if (!here) return null;
  // A merge of two records can leave a person with two.
  const theirs = await ownNamedPayers(ctx);
  const named =
    [here, ...stays].flatMap((stay) => theirs.filter((payer) => payer.id === stay.main_payer_id))[0] ??
    theirs.find(({ retired }) => !retired) ??
    theirs[0];
  const joined = stays.filter(({ main_payer_id }) => main_payer_id === named?.id);
  const separate = named?.retired ? [] : stays.filter(({ main_payer_id }) => main_payer_id === null);
  const joinable = joined.length + separate.length > 1 ? separate : [];
  if (![...joined, ...joinable].includes(here)) return null;

  // A payer that is in use keeps its choices, and otherwise they are this contract's. But no running debit is given up.
  const candidates = named && (await isInUse(ctx, named, open)) ? [named] : [];
  for (const stay of joinable.toSorted((a, b) => Number(b === here) - Number(a === here)))
    candidates.push(await find(ctx, 'payers', stay.own_id));
  const active = await ctx.db
    .selectFrom('mandates')
    .select('payer_id')
    .where(
      isAnyOf(
        'payer_id',
        candidates.map((payer) => payer.id),
      ),
    )
    .where('status', '=', MandateStatus.active)
    .execute();
  const debited = candidates.find(
    (payer) => needsMandate(payer.payment_type) && active.some(({ payer_id }) => payer_id === payer.id),
  );
  return { self: await ownRecord(ctx), named, joined, joinable, model: debited ?? present(candidates[0]) };
}

async function isInUse({ db }: Context, { id }: Row<'payers'>, open: IsoDate | null): Promise<boolean> {
  const { rows } = await sql`
    select from (
      select end_on from contracts where main_payer_id = ${id} union all select end_on from shares where payer_id = ${id}) paid
    where coalesce(end_on >= ${open}, true) limit 1`.execute(db);
  return rows.length > 0;
}

export async function describeOneBill(ctx: Context, contract: Row<'contracts'>): Promise<api.OneBill | null> {
  const plan = await planOneBill(ctx, contract);
  if (!plan) return null;
  const { self, model, joined, joinable } = plan;
  const mandate = needsMandate(model.payment_type) ? await mandateOfPayer(ctx.db, model.id) : undefined;
  return {
    ...asNamed(model, self),
    joined,
    joinable,
    payment_type: model.payment_type,
    account: await accountShown(mandate),
  };
}

/** The books are held, so that two tabs cannot each make a payer, and no close is half way through. */
async function planToChange(ctx: Context, id: number, version: number): Promise<Plan | null> {
  if (!hasSigned(ctx, await find(ctx, 'contracts', id))) throw forbidden(CONTRACTOR_ONLY);
  return planOneBill(ctx, await findToChange(ctx, 'contracts', id, version));
}

/** The giver keeps its own, for the invoices that it has. */
async function copyMandate(
  ctx: Context,
  from: PayerId,
  to: PayerId,
): Promise<{ before: object; after: object }> {
  const [given, old] = [await mandateOfPayer(ctx.db, from), await mandateOfPayer(ctx.db, to)];
  if (!given) return { before: {}, after: {} };
  const mandate = copyOf(given);
  if (Object.keys(differences(old ?? {}, mandate).after).length === 0) return { before: {}, after: {} };
  return replaceMandate(ctx, to, mandate);
}

async function copyChoices(
  ctx: Context,
  from: Row<'payers'>,
  to: Row<'payers'>,
  recipient: Recipient,
): Promise<void> {
  const { payment_type, paperless } = from;
  const changed = await saveChoices(ctx, to, { ...recipient, payment_type, paperless });
  const mandate = await copyMandate(ctx, from.id, to.id);
  ctx.audit({
    subject: { table: 'payers', id: to.id },
    before: { ...changed.before, ...mandate.before },
    after: { ...changed.after, ...mandate.after },
  });
}

async function moveTo(ctx: Context, { id }: Stay, payerId: PayerId | null): Promise<void> {
  const contract = await findToChange(ctx, 'contracts', id, null);
  const log = await setMainPayer(ctx, contract, payerId, 'id');
  await saveChanges(ctx, 'contracts', id, {});
  ctx.audit({ subject: { table: 'contracts', id }, personId: contract.user_id, ...log });
}

export const joinBills = implement(
  api.joinBills,
  async (ctx, { id, version }) => {
    const plan = await planToChange(ctx, id, version);
    if (!plan || plan.joinable.length === 0)
      throw conflict('請求書をまとめられるご契約は、ほかにありません。');
    const { self, model, joinable } = plan;
    const recipient = asNamed(model, self);
    if (recipient.recipient_address === null)
      throw conflict('請求書のお届け先がありません。先に「ご登録情報」で、ご住所を登録してください。');

    const named =
      plan.named ??
      (await find(
        ctx,
        'payers',
        await addNamedPayer(ctx, namedPayerFields.parse({ name: self.name, person_id: self.id })),
      ));
    if (model.id !== named.id) await copyChoices(ctx, model, named, recipient);
    for (const stay of joinable) await moveTo(ctx, stay, named.id);
    return { data: { id } };
  },
  { holds: ['billing', 'books'] },
);

export const splitBills = implement(
  api.splitBills,
  async (ctx, { id, version }) => {
    const plan = await planToChange(ctx, id, version);
    if (!plan?.named || plan.joined.length === 0) throw conflict('このご契約の請求書は、まとめていません。');
    for (const stay of plan.joined) {
      await moveTo(ctx, stay, null);
      await copyChoices(
        ctx,
        plan.named,
        await find(ctx, 'payers', stay.own_id),
        recipientOf(plan.named, plan.self),
      );
    }
    return { data: { id } };
  },
  { holds: ['billing', 'books'] },
);
