import { sql, type RawBuilder, type SqlBool } from 'kysely';
import * as api from '@shared/api/collection/debits';
import { PaymentType } from '@shared/enums/billing';
import { BankAccountType } from '@shared/enums/contracts';
import { DebitStatus, MandateState, MandateStep, MandateWork } from '@shared/enums/debits';
import { formatAccount } from '@shared/japanese/bank-account';
import { implementList } from '@server/core/list';
import type { Row } from '@server/db/schema';
import { failureReason } from '@server/modules/billing/ledger/debit-state';
import { isAmong } from '@server/db/bulk';
import { isPayerHeld } from '@server/modules/people/persons/collection-holds';
import { payersAt, payersFound } from '@server/modules/billing/ledger/payer-queries';
import { WHOSE } from '@server/core/payer-sql';
import { hasStalled, stepSince, waitsForPost } from './mandate-queries';
import type { IsoDate } from '@shared/japanese/calendar';
import { parseAccountHolder } from '@shared/japanese/text';
import type { Context } from '@server/core/context';
import type { PayerId } from '@server/db/known';

const state = sql<MandateState>`coalesce(
  (select status from mandates where payer_id = payers.id), ${sql.lit(MandateState.none)})`;

const rowId = sql<number>`coalesce(payers.contract_id, -payers.id)`;

/** A contract's own payer keeps its method while another pays, but then needs no account. */
const isListed = sql<boolean>`payers.id in (
  select payer_id from mandates union all
  select id from payers where payment_type = ${PaymentType.debit} and not retired
    and (not exists (select from contracts where id = payers.contract_id and main_payer_id is not null)
      or payers.id in (select payer_id from shares)))`;

function isWork(work: MandateWork, today: IsoDate): RawBuilder<SqlBool> {
  if (work === MandateWork.toPost) return waitsForPost(today);
  return work === MandateWork.stalled ? hasStalled(today) : sql`step = ${work}`;
}

/** A form that comes back names no user, so it is found by its holder or the end of its 顧客番号. */
function payersFor(ctx: Context, q: string): RawBuilder<PayerId> {
  const typed = q.normalize('NFKC').replaceAll(' ', '');
  const holder = parseAccountHolder(q);
  const onForm = ctx
    .from('mandates')
    .select('payer_id')
    .where(
      /^\d{4,}$/.test(typed)
        ? sql<SqlBool>`customer_no like ${`%${typed}`}`
        : sql<SqlBool>`strpos(holder, ${holder.ok ? holder.value : null}) > 0`,
    );
  return sql`((${payersFound(ctx, q)}) union all (${onForm}))`;
}

export const listMandates = implementList(api.mandates, {
  matches(ctx, filter) {
    let query = ctx.from('payers').select(rowId.as('id'));
    query =
      filter.work === null
        ? query.where(isListed)
        : query.where(
            'payers.id',
            'in',
            ctx.from('mandates').select('payer_id').where(isWork(filter.work, ctx.today)),
          );
    if (filter.customer_id !== null) query = query.where('payers.id', 'in', payersAt(filter.customer_id));
    if (filter.state !== null) query = query.where(state, '=', filter.state);
    if (filter.q !== null) query = query.where('payers.id', 'in', payersFor(ctx, filter.q));
    return query;
  },
  sorts: {
    contract_no: sql`coalesce(code, (select contract_no from contracts where id = payers.contract_id))`,
  },
  async rows(ctx, ids) {
    const rows = await ctx
      .from('payers')
      .leftJoin('contracts', 'contracts.id', 'payers.contract_id')
      .leftJoin('people', 'people.id', 'contracts.user_id')
      .leftJoin('customers', 'customers.id', 'contracts.customer_id')
      .select([
        rowId.as('id'),
        'payers.id as payer_id',
        ...WHOSE,
        'user_id',
        'payers.version',
        'customers.name as customer_name',
      ])
      .select([
        isPayerHeld().$castTo<boolean>().as('on_hold'),
        sql<Row<'mandates'> | null>`(select to_jsonb(mandates) from mandates where payer_id = payers.id)`.as(
          'mandate',
        ),
        sql<IsoDate | null>`(select case when step is not null then ${stepSince} when status = ${MandateState.active} then approved_on end
          from mandates where payer_id = payers.id)`.as('since'),
        sql<boolean>`exists (select from mandates where payer_id = payers.id and ${hasStalled(ctx.today)})`.as(
          'stalled',
        ),
        sql<string | null>`(
          select ${failureReason} from debit_items
          where debtor_id = payers.id and status in (${DebitStatus.collected}, ${DebitStatus.failed})
          order by id desc limit 1)`.as('failure'),
      ])
      .where((eb) =>
        eb.or([
          isAmong('payers.contract_id', ids),
          isAmong(
            'payers.id',
            ids.map((id) => -id),
          ),
        ]),
      )
      .execute();
    return rows.map(({ mandate, ...row }) => ({
      ...row,
      state: mandate?.status ?? MandateState.none,
      account: mandate && formatAccount(mandate, BankAccountType.labelOf(mandate.account_type)),
      holder: mandate?.holder ?? null,
      customer_no: mandate?.customer_no ?? null,
      step: mandate?.step ?? null,
      rejection: mandate?.step ? mandate.rejection : null,
    }));
  },
  csv: {
    契約番号: (row) => row.contract_no,
    利用者: (row) => row.user_name,
    法人: (row) => row.customer_name,
    口座: (row) => row.account,
    口座名義: (row) => row.holder,
    状態: (row) => MandateState.labelOf(row.state),
    直近の振替不能: (row) => row.failure,
    振替顧客番号: (row) => row.customer_no,
    依頼書: (row) => row.step && MandateStep.labelOf(row.step),
    状態の日付: (row) => row.since,
    不備の内容: (row) => row.rejection,
  },
});
