import { chunks, sum } from '@shared/kit/collections';
import { EntryKind, PaymentType } from '@shared/enums/billing';
import { DebitRequestStatus, DebitStatus } from '@shared/enums/debits';
import { dateInJapan, earlier, type IsoDate } from '@shared/japanese/calendar';
import { formatDate, formatNumber, formatYen } from '@shared/japanese/format';
import { Unreadable } from '@server/adapters/files/format';
import {
  COLLECTED,
  DEBIT_TYPE,
  readDebitResults,
  type DebitResult,
} from '@server/adapters/zengin/debit-file';
import { zenginTypeOf } from '@server/adapters/zengin/records';
import type { Context } from '@server/core/context';
import { find } from '@server/core/records';
import { isAnyOf, updateMany } from '@server/db/bulk';
import { postAll } from '@server/modules/billing/ledger/book-store';
import type { Intake, PaymentFileKind } from '@server/modules/billing/ledger/payment-file';
import { matchResults, type Answer, type Item } from './match-results';
import { rejectIfRefused } from './refused-mandates';

const STEP = 2_000;

type Notices = NonNullable<Intake['notices']>;

/** A line's result is that of each invoice in it. */
const itemsIn = ({ lines }: Answer): { item: Item; result: DebitResult }[] =>
  lines.flatMap(({ items, result }) => items.map((item) => ({ item, result })));

const isCollected = ({ result_code }: DebitResult): boolean => result_code === COLLECTED;
const paidOn = ({ today }: Context, { request }: Answer): IsoDate => earlier(request.debit_on, today);
const totalOf = (results: readonly DebitResult[]): string =>
  `${formatNumber(results.length)}件 ${formatYen(sum(results, ({ amount }) => amount))}`;

export const debitResultFile: PaymentFileKind = {
  label: '口座振替の結果',
  recognises: (bytes) => zenginTypeOf(bytes) === DEBIT_TYPE,
  async takeIn(ctx, bytes, fileId) {
    const results = readDebitResults(bytes);
    const notices: Notices = [];
    const paid: Intake['paid'] = [];
    let added = 0;
    for (const answer of await matchResults(ctx, results)) {
      if (answer.request.status === DebitRequestStatus.answered) {
        requireSame(answer);
      } else {
        notices.push(...(await ifSeenBefore(ctx, fileId, answer)), ...(await noticesOf(ctx, answer)));
        await record(ctx, answer);
        notices.push(...(await rejectRefused(ctx, answer)));
        added += answer.lines.length;
        const collected = answer.lines.filter(({ result }) => isCollected(result));
        paid.push({ on: paidOn(ctx, answer), amount: sum(collected, ({ result }) => result.amount) });
      }
    }
    const summary = `振替済 ${totalOf(results.filter(isCollected))}、振替不能 ${totalOf(results.filter((result) => !isCollected(result)))}`;
    return {
      added,
      unchanged: results.length - added,
      summary: added === 0 ? `取込済み（${summary}）` : summary,
      paid,
      notices,
    };
  },
};

function requireSame(answer: Answer): void {
  const differing = itemsIn(answer).find(({ item, result }) => item.result_code !== result.result_code);
  if (!differing) return;
  const { item, result } = differing;
  throw new Unreadable(
    `振替結果コード ${result.result_code} が、取込済みの結果（${item.result_code ?? ''}）と違います。訂正は、入金の登録か取消で行ってください`,
    result.line,
  );
}

/** A result has no year, and a small office's can be the same to the byte as last year's. Only the clerk can tell. */
async function ifSeenBefore(ctx: Context, fileId: number, { request }: Answer): Promise<Notices> {
  const { imported_at } = await find(ctx, 'payment_files', fileId);
  if (imported_at >= request.created_at) return [];
  const message = `${formatDate(dateInJapan(imported_at))}に取り込んだファイルと同じ内容です。結果のファイルには年がないため、${formatDate(request.debit_on)}の結果であることを確かめてください`;
  return [{ line: null, message }];
}

async function noticesOf(ctx: Context, answer: Answer): Promise<Notices> {
  const [{ request }, lines] = [answer, itemsIn(answer)];
  const notices: Notices = [];
  if (request.status === DebitRequestStatus.withdrawn)
    notices.push({
      line: null,
      message: '取り下げた依頼の結果です。同じ請求を依頼し直していないか確認してください',
    });
  if (request.debit_on > ctx.today)
    notices.push({
      line: null,
      message: `引落日（${formatDate(request.debit_on)}）より前なので、今日の入金にします`,
    });

  const open = await ctx
    .from('open_items')
    .select(['entry_id', 'remaining'])
    .where(
      isAnyOf(
        'entry_id',
        lines.map(({ item }) => item.debt_id),
      ),
    )
    .execute();
  const remaining = new Map(open.map((row) => [row.entry_id, row.remaining]));
  for (const { item, result } of lines) {
    const over = item.amount - (remaining.get(item.debt_id) ?? 0);
    if (isCollected(result) && over > 0) {
      const message = `${item.holder}: 依頼のあとに請求の残りが減ったため、${formatYen(over)}多く引き落とされています`;
      notices.push({ line: result.line, message });
    }
  }
  return notices;
}

async function rejectRefused(ctx: Context, { request, lines }: Answer): Promise<Notices> {
  const notices: Notices = [];
  for (const {
    items: [item],
    result,
  } of lines)
    if (await rejectIfRefused(ctx, item, result.result_code, request.created_at))
      notices.push({
        line: result.line,
        message: `${item.holder}: 銀行に口座か依頼書がないため、振替口座を依頼中（不備・再送待ち）に戻します`,
      });
  return notices;
}

/** The whole sum is posted, since the bank took it. What the invoice no longer needs becomes credit. */
async function record(ctx: Context, answer: Answer): Promise<void> {
  const [{ request }, lines] = [answer, itemsIn(answer)];
  let done = 0;
  for (const step of chunks(lines, STEP)) {
    const collected = step.filter(({ result }) => isCollected(result)).map(({ item }) => item);
    const ids = await postAll(
      ctx,
      collected.map(({ payer_id, amount, debt_id, names_invoice }) => ({
        payer_id,
        kind: EntryKind.payment,
        amount: -amount,
        entry_on: paidOn(ctx, answer),
        invoice_id: names_invoice,
        debt_id,
        method: PaymentType.debit,
      })),
    );
    const payments = new Map(collected.map((item, index) => [item, ids[index]]));
    await updateMany(
      ctx.db,
      'debit_items',
      step.map(({ item, result }) => ({
        id: item.id,
        status: isCollected(result) ? DebitStatus.collected : DebitStatus.failed,
        result_code: result.result_code,
        payment_id: payments.get(item) ?? null,
      })),
    );
    ctx.progress({ done: (done += step.length), total: lines.length, label: '振替の結果を登録中' });
  }
  await ctx.db
    .updateTable('debit_requests')
    .set({ status: DebitRequestStatus.answered })
    .where('id', '=', request.id)
    .execute();
}
