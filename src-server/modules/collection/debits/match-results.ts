import { sql } from 'kysely';
import { groupBy, indexBy, present } from '@shared/kit/collections';
import { DebitRequestStatus } from '@shared/enums/debits';
import { formatYen } from '@shared/japanese/format';
import { Unreadable } from '@server/adapters/files/format';
import { dayOf, type DebitResult } from '@server/adapters/zengin/debit-file';
import type { Context } from '@server/core/context';
import type { InvoiceId } from '@server/db/known';
import type { Row } from '@server/db/schema';

type Request = Pick<Row<'debit_requests'>, 'id' | 'debit_on' | 'status' | 'collector_code'>;
export type Item = Row<'debit_items'> & { names_invoice: InvoiceId | null };

export interface Answer {
  request: Request;
  lines: { item: Item; result: DebitResult }[];
}

/** Pairs every line with what was asked. A file may answer several requests, but each of them whole. */
export async function matchResults(ctx: Context, results: readonly DebitResult[]): Promise<Answer[]> {
  const requests = await ctx
    .from('debit_requests')
    .select(['id', 'debit_on', 'status', 'collector_code'])
    // One that was withdrawn and made again is answered as the new one.
    .orderBy(sql`status = ${DebitRequestStatus.withdrawn}`)
    .orderBy('id', 'desc')
    .execute();
  const answers: Answer[] = [];

  for (const group of groupBy(results, ({ collector_code, day }) => collector_code + day).values()) {
    const [{ collector_code, day, line }] = group;
    const possible = requests.filter(
      (each) => each.collector_code === collector_code && dayOf(each.debit_on) === day,
    );
    if (possible.length === 0) {
      const date = `${Number(day.slice(0, 2))}月${Number(day.slice(2))}日`;
      throw new Unreadable(`委託者コード ${collector_code}、引落日 ${date}の依頼がありません`, line);
    }
    const left = indexBy(group, ({ customer_no }) => customer_no);
    const twice = group.find((result) => left.get(result.customer_no) !== result);
    if (twice) throw new Unreadable(`顧客番号 ${twice.customer_no} が2回あります`, twice.line);

    const asked = [];
    for (const request of possible) asked.push({ request, items: await loadItems(ctx, request.id) });
    // The largest first, or a small request would take its lines out of the answer to a larger one.
    for (const { request, items } of [...asked].sort((a, b) => b.items.length - a.items.length)) {
      if (items.some((item) => faultOf(item, left.get(item.customer_no)) !== null)) continue;
      answers.push({
        request,
        lines: items.map((item) => ({ item, result: present(left.get(item.customer_no)) })),
      });
      for (const { customer_no } of items) left.delete(customer_no);
    }
    if (left.size > 0)
      throw explain(
        left,
        asked.map(({ items }) => items),
      );
  }
  return answers;
}

function faultOf(item: Item, result: DebitResult | undefined): Unreadable | null {
  if (!result)
    return new Unreadable(`依頼した顧客番号 ${item.customer_no}（${item.holder}）の結果がありません`);
  if (result.amount !== item.amount)
    return new Unreadable(
      `引落金額 ${formatYen(result.amount)}が、依頼した ${formatYen(item.amount)}と違います`,
      result.line,
    );
  return result.account_number === item.account_number
    ? null
    : new Unreadable('口座番号が依頼と違います', result.line);
}

/** Why some lines answer no request. */
function explain(left: Map<string, DebitResult>, requests: readonly Item[][]): Unreadable {
  const known = new Set(requests.flat().map(({ customer_no }) => customer_no));
  const stranger = [...left.values()].find(({ customer_no }) => !known.has(customer_no));
  if (stranger) return new Unreadable(`顧客番号 ${stranger.customer_no} は依頼にありません`, stranger.line);
  const nearest = present(requests.find((items) => items.some(({ customer_no }) => left.has(customer_no))));
  return present(nearest.map((item) => faultOf(item, left.get(item.customer_no))).find(Boolean));
}

function loadItems(ctx: Context, requestId: number): Promise<Item[]> {
  return ctx
    .from('debit_items')
    .innerJoin('ledger_entries as debt', 'debt.id', 'debit_items.debt_id')
    .selectAll('debit_items')
    .select('debt.invoice_id as names_invoice')
    .where('request_id', '=', requestId)
    .orderBy('debit_items.id')
    .execute();
}
