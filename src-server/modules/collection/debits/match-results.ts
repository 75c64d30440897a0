import { sql } from 'kysely';
import { groupBy, present } from '@shared/kit/collections';
import { DebitRequestStatus } from '@shared/enums/debits';
import { formatYen } from '@shared/japanese/format';
import { Unreadable } from '@server/adapters/files/format';
import { amountOf, byLine, dayOf, type DebitResult } from '@server/adapters/zengin/debit-file';
import type { Context } from '@server/core/context';
import type { InvoiceId } from '@server/db/known';
import type { Row } from '@server/db/schema';

type Request = Pick<Row<'debit_requests'>, 'id' | 'debit_on' | 'status' | 'collector_code' | 'created_at'>;
export type Item = Row<'debit_items'> & { names_invoice: InvoiceId | null };

/** The invoices that one line of a request asked for. */
type Line = [Item, ...Item[]];

export interface Answer {
  request: Request;
  lines: { items: Line; result: DebitResult }[];
}

/** Pairs every line with what was asked. A file may answer several requests, but each of them whole. */
export async function matchResults(ctx: Context, results: readonly DebitResult[]): Promise<Answer[]> {
  const requests = await ctx
    .from('debit_requests')
    .select(['id', 'debit_on', 'status', 'collector_code', 'created_at'])
    // One that was withdrawn and made again is answered as the new one.
    .orderBy(sql`status = ${DebitRequestStatus.withdrawn}`)
    // A file has no year, so last year's must not pass for the answer to a debit that is yet to happen.
    .orderBy(sql`debit_on > ${ctx.today}`)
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
    const asked = [];
    for (const request of possible) asked.push({ request, lines: byLine(await loadItems(ctx, request.id)) });
    // One mandate may be in two requests of a day, and so have two results.
    const left = new Map<string, DebitResult[]>(groupBy(group, (result) => keyOf(result, result.amount)));
    // The largest first, or a small request would take its lines out of the answer to a larger one.
    for (const { request, lines } of asked.toSorted((a, b) => b.lines.length - a.lines.length)) {
      const wanted = groupBy(lines, keyOfLine);
      if ([...wanted].some(([key, alike]) => (left.get(key)?.length ?? 0) < alike.length)) continue;
      answers.push({
        request,
        lines: lines.map((items) => ({ items, result: present(left.get(keyOfLine(items))?.shift()) })),
      });
    }
    const unpaired = [...left.values()].flat();
    if (unpaired.length > 0)
      throw explain(
        unpaired,
        asked.map(({ request, lines }) => ({
          lines,
          answered: answers.some((each) => each.request === request),
        })),
      );
  }
  return answers;
}

const keyOf = ({ customer_no, account_number }: Item | DebitResult, amount: number): string =>
  `${customer_no} ${account_number} ${amount}`;
const keyOfLine = (items: Line): string => keyOf(items[0], amountOf(items));

function faultOf(items: Line, results: readonly DebitResult[] = []): Unreadable | null {
  const [{ customer_no, holder, account_number }] = items;
  const result = results.find((each) => keyOf(each, each.amount) === keyOfLine(items)) ?? results[0];
  if (!result) return new Unreadable(`依頼した顧客番号 ${customer_no}（${holder}）の結果がありません`);
  if (result.amount !== amountOf(items))
    return new Unreadable(
      `引落金額 ${formatYen(result.amount)}が、依頼した ${formatYen(amountOf(items))}と違います`,
      result.line,
    );
  return result.account_number === account_number
    ? null
    : new Unreadable('口座番号が依頼と違います', result.line);
}

/** Why some lines answer no request. */
function explain(
  unpaired: readonly DebitResult[],
  requests: readonly { lines: Line[]; answered: boolean }[],
): Unreadable {
  const known = new Set(requests.flatMap(({ lines }) => lines.map(([item]) => item.customer_no)));
  const stranger = unpaired.find(({ customer_no }) => !known.has(customer_no));
  if (stranger) return new Unreadable(`顧客番号 ${stranger.customer_no} は依頼にありません`, stranger.line);
  const left = groupBy(unpaired, ({ customer_no }) => customer_no);
  const nearest = requests.find(
    ({ lines, answered }) => !answered && lines.some(([item]) => left.has(item.customer_no)),
  );
  const { customer_no, line } = present(unpaired[0]);
  return (
    nearest?.lines.map((items) => faultOf(items, left.get(items[0].customer_no))).find(Boolean) ??
    new Unreadable(`顧客番号 ${customer_no} が2回あります`, line)
  );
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
