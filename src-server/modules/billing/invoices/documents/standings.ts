import { sql, type AliasedRawBuilder, type RawBuilder } from 'kysely';
import { EntryKind, PaymentType } from '@shared/enums/billing';
import type { IsoDate } from '@shared/japanese/calendar';
import { groupBy, indexBy, present } from '@shared/kit/collections';
import type { Collection, EarlierDebt, PaperSettings, PaperState } from '@server/db/tables/invoice-copies';
import type { Context } from '@server/core/context';
import type { Row } from '@server/db/schema';
import { isAnyOf } from '@server/db/bulk';
import { siteUrl, takesCards } from '@server/modules/office/company/served-site';
import { collectedBy, ofDebt } from '../../ledger/standing';
import { comingDebitOn, lastDebitFailure } from '../../ledger/debit-state';
import { loadStoreSettings } from '../../slips/slip';
import type { PayLink } from '@server/db/tables/links';
import { chargeFailure, comingChargeOn } from '../../ledger/card-state';
import { loadLinks, type Moment } from '../../links/pay-links';
import { honorificOf } from './invoice-document';

/** For a row of `invoices`. Others' one-off lines and later adjustments are none of its payer's business. */
export function billedToOthers(lastNumber?: number): RawBuilder<number> {
  const existed = (table: string): RawBuilder<unknown> =>
    lastNumber === undefined ? sql`true` : sql`${sql.table(table)}.number <= ${lastNumber}`;
  return sql`(
    select coalesce(sum(amount), 0) from invoice_lines other
    where contract_id = any(array(select contract_id from invoice_lines where invoice_id = invoices.id and part is null))
      and other.month = invoices.month and part = 'share' and menu_id is not null
      and (select theirs.month = invoices.month and theirs.payer_id <> invoices.payer_id and ${existed('theirs')}
          and not exists (select from invoices new where new.replaces_id = theirs.id and ${existed('new')})
        from invoices theirs where theirs.id = other.invoice_id))`;
}

/** For a row of `invoices`: the payments and credit set against it. */
export function appliedTo(lastAllocationId?: number): RawBuilder<number> {
  return sql`(
    select coalesce(sum(allocations.amount), 0)
    from ledger_entries debit
    join allocations on debit_id = debit.id
    join ledger_entries credit on credit.id = credit_id
    where debit.invoice_id = invoices.id and debit.kind = ${sql.lit(EntryKind.invoice)}
      and credit.kind not in (${EntryKind.writeOff}, ${EntryKind.reversal})
      and ${lastAllocationId === undefined ? sql`true` : sql`allocations.id <= ${lastAllocationId}`})`;
}

/** For a row of `invoices`: the columns of a `Collection`. */
export function collectionOn(
  today: IsoDate,
): { [Name in keyof Collection]: AliasedRawBuilder<Collection[Name], Name> }[keyof Collection][] {
  return [
    collectedBy(today).as('wanted'),
    ofDebt(comingDebitOn('debt.id')).as('debit_on'),
    ofDebt(lastDebitFailure('debt.id')).as('debit_failure'),
    comingChargeOn(today).as('card_on'),
  ];
}

export function earlierThan(invoice: Row<'invoices'>, debts: readonly EarlierDebt[]): EarlierDebt[] {
  return debts
    .filter(
      ({ month, number }) =>
        month === null ||
        month < invoice.month ||
        (month === invoice.month && Number(number) < invoice.number),
    )
    .map(({ number, month, due_on, remaining }) => ({ number, month, due_on, remaining }));
}

export async function loadPaperSettings(ctx: Context): Promise<PaperSettings> {
  const debits = await ctx.db
    .selectFrom('debit_settings')
    .select('debit_day')
    .where('company_id', '=', ctx.companyId)
    .executeTakeFirst();
  return {
    store: await loadStoreSettings(ctx),
    debit_day: debits?.debit_day ?? null,
    card_site: (await takesCards(ctx, ctx.companyId)) ? ((await siteUrl(ctx)) ?? '') : null,
  };
}

/** Paper has a link where a card is taken, and not for an office unless it chose to pay by one. */
export async function loadPaperLinks(
  ctx: Context,
  invoices: readonly Row<'invoices'>[],
  moment: Moment,
): Promise<(invoice: Row<'invoices'>) => PayLink | null> {
  const linkOf = await loadLinks(
    ctx,
    invoices.map(({ payer_id }) => payer_id),
    moment,
  );
  return (invoice) =>
    honorificOf(invoice) === '様' || invoice.payment_type === PaymentType.card
      ? linkOf({ ...invoice, kind: 'invoice' })
      : null;
}

/** Loads where some invoices stand today, and returns the way to get each's. */
export async function loadStandings(
  ctx: Context,
  invoices: readonly Row<'invoices'>[],
): Promise<(invoice: Row<'invoices'>) => PaperState> {
  const { db, today } = ctx;
  const states = await db
    .selectFrom('invoices')
    .select([
      'id',
      sql<number | null>`(select number from invoices new where new.replaces_id = invoices.id)`.as(
        'replaced_by_number',
      ),
      appliedTo().as('applied'),
      billedToOthers().as('by_others'),
      chargeFailure.as('card_failure'),
    ])
    .select(collectionOn(today))
    .where(
      isAnyOf(
        'id',
        invoices.map(({ id }) => id),
      ),
    )
    .execute();
  const debts = await db
    .selectFrom('open_items')
    .innerJoin('ledger_entries as entry', 'entry.id', 'entry_id')
    .leftJoin('invoices', 'invoices.id', 'entry.invoice_id')
    .select(['open_items.payer_id', 'number', 'month', 'entry.due_on', 'remaining'])
    .where(
      isAnyOf(
        'open_items.payer_id',
        invoices.map(({ payer_id }) => payer_id),
      ),
    )
    .where('kind', 'in', [EntryKind.opening, EntryKind.invoice])
    .where('remaining', '>', 0)
    .orderBy('month', (order) => order.asc().nullsFirst())
    .orderBy('number')
    .orderBy('entry.id')
    .execute();
  const stateOf = indexBy(states, ({ id }) => id);
  const debtsOf = groupBy(debts, ({ payer_id }) => payer_id);
  const settings = await loadPaperSettings(ctx);
  const linkOf = await loadPaperLinks(ctx, invoices, { on: today, site: settings.card_site });

  return (invoice) => {
    const { id, ...state } = present(stateOf.get(invoice.id));
    return {
      ...state,
      ...settings,
      printed_on: today,
      link: state.replaced_by_number === null && state.applied < invoice.total ? linkOf(invoice) : null,
      earlier: earlierThan(invoice, debtsOf.get(invoice.payer_id) ?? []),
    };
  };
}
