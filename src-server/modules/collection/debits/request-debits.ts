import * as api from '@shared/api/collection/debits';
import { groupBy, present, sum } from '@shared/kit/collections';
import { DebitRequestStatus, DebitStatus, LineEnd } from '@shared/enums/debits';
import type { IsoDate, Month } from '@shared/japanese/calendar';
import { formatMonth } from '@shared/japanese/format';
import { amountOf, byLine, writeDebitRequest } from '@server/adapters/zengin/debit-file';
import { toBankKana } from '@server/adapters/zengin/kana';
import type { Context } from '@server/core/context';
import { conflict, invalid } from '@server/core/refusal';
import { implement } from '@server/core/use-case';
import { insertMany } from '@server/db/bulk';
import { faultOfDate, usualDebitDate } from './bank-days';
import { planRequest, type RequestPlan } from './plan-request';
import { loadDebitSettings, NAME_BYTES } from './settings';
import type { BankAccount } from '@server/db/tables/banking';

const NO_SETTINGS =
  '委託者コードと入金先の口座が未設定です。口座振替の「設定」か hiyori collector で登録してください。';

function existingRequest(ctx: Context, month: Month, debitOn: IsoDate): Promise<{ id: number } | undefined> {
  return ctx
    .from('debit_requests')
    .select('id')
    .where('month', '=', month)
    .where('debit_on', '=', debitOn)
    .where('status', '<>', DebitRequestStatus.withdrawn)
    .orderBy('id')
    .executeTakeFirst();
}

/** An open month may have settlements. They wait for its close, since a request turns all that it lacks into slips. */
async function whyNone(ctx: Context, month: Month, { items }: RequestPlan): Promise<string | null> {
  const closed = await ctx
    .from('closed_months')
    .select('month')
    .where('month', '=', month)
    .executeTakeFirst();
  if (!closed) return `${formatMonth(month)}は、まだ締めていません。`;
  return items.length > 0 ? null : `${formatMonth(month)}分に、引き落とせる請求はありません。`;
}

/** A result names no month. So two requests of one day, with the same lines, could not be told apart. */
async function requireNoTwin(ctx: Context, debitOn: IsoDate, { items }: RequestPlan): Promise<void> {
  const linesOf = (debits: readonly (BankAccount & { customer_no: string; amount: number })[]): string =>
    byLine(debits)
      .map((shared) => `${shared[0].customer_no} ${amountOf(shared)}`)
      .sort()
      .join();
  const sameDay = await ctx
    .from('debit_items')
    .selectAll()
    .where('status', '<>', DebitStatus.withdrawn)
    .where('request_id', 'in', ctx.from('debit_requests').select('id').where('debit_on', '=', debitOn))
    .execute();
  if (
    [...groupBy(sameDay, ({ request_id }) => request_id).values()].some(
      (other) => linesOf(other) === linesOf(items),
    )
  )
    throw invalid(
      'debit_on',
      '同じ口座と金額の依頼がこの日にあり、結果を区別できません。別の日にしてください',
    );
}

export const previewDebits = implement(
  api.previewDebits,
  async (ctx, { month, retry_failed, ...input }) => {
    const settings = await loadDebitSettings(ctx);
    const rules = settings ?? api.DEBIT_DEFAULTS;
    const debit_on = input.debit_on ?? usualDebitDate(month, ctx.today, rules);
    const plan = await planRequest(ctx, month, rules, retry_failed);
    const repeat = (await existingRequest(ctx, month, debit_on))
      ? 'この請求月と引落日の依頼は作成済みです。作り直すには、先に取り下げてください。'
      : null;
    return {
      data: {
        debit_on,
        obstacle: settings
          ? (faultOfDate(debit_on, month, rules.closed_day) ?? repeat ?? (await whyNone(ctx, month, plan)))
          : NO_SETTINGS,
        count: plan.items.length,
        total: sum(plan.items, ({ amount }) => amount),
        items: plan.items.slice(0, api.PREVIEWED),
        left_out_count: plan.leftOut.length,
        left_out: plan.leftOut.slice(0, api.PREVIEWED),
      },
    };
  },
  { transaction: 'snapshot' },
);

export const requestDebits = implement(
  api.requestDebits,
  async (ctx, { month, debit_on, retry_failed }) => {
    const existing = await existingRequest(ctx, month, debit_on);
    if (existing) return { data: { ...existing, repeated: true } };

    const settings = await loadDebitSettings(ctx);
    if (!settings) throw conflict(NO_SETTINGS);
    const fault = faultOfDate(debit_on, month, settings.closed_day);
    if (fault) throw invalid('debit_on', fault);
    const plan = await planRequest(ctx, month, settings, retry_failed);
    const empty = await whyNone(ctx, month, plan);
    if (empty) throw conflict(empty);

    const collector = {
      ...settings,
      collector_name: present(toBankKana(settings.collector_name, NAME_BYTES, settings)),
    };
    const file = writeDebitRequest(
      collector,
      debit_on,
      plan.items,
      settings.line_end === LineEnd.crlf ? '\r\n' : '',
    );
    await requireNoTwin(ctx, debit_on, plan);
    const { id } = await ctx.db
      .insertInto('debit_requests')
      .values({
        company_id: ctx.companyId,
        month,
        debit_on,
        collector_code: settings.collector_code,
        status: DebitRequestStatus.out,
        created_at: ctx.now,
        file,
      })
      .returning('id')
      .executeTakeFirstOrThrow();
    await insertMany(
      ctx.db,
      'debit_items',
      plan.items.map(({ invoice_id, payer_id, debt_id, customer_no, amount, ...item }) => {
        const { bank_code, branch_code, account_type, account_number, holder, new_code } = item;
        return {
          ...{ company_id: ctx.companyId, request_id: id, status: DebitStatus.out },
          ...{ debtor_id: payer_id, invoice_id, payer_id, debt_id, customer_no, amount },
          ...{ bank_code, branch_code, account_type, account_number, holder, new_code },
        };
      }),
    );
    ctx.audit({
      subject: { table: 'debit_requests', id },
      after: {
        month,
        debit_on,
        invoice_count: plan.items.length,
        total: sum(plan.items, ({ amount }) => amount),
      },
    });
    return { data: { id, repeated: false } };
  },
  { holds: ['books'] },
);
