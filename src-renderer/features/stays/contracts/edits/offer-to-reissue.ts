import { call } from '@renderer/platform/api';
import { messageOf } from '@renderer/platform/api-error';
import { refreshAll } from '@renderer/platform/queries';
import { confirm } from '@renderer/ui/confirm';
import { toast } from '@renderer/ui/toast';
import { reissueInvoice } from '@shared/api/billing/invoices';
import type { Contract } from '@shared/api/stays/contracts';
import { sum } from '@shared/kit/collections';
import { formatMonth, formatYen } from '@shared/japanese/format';

export type Unpaid = NonNullable<Contract['billing']>['unpaid_invoices'];

export function describeUnpaid(unpaid: Unpaid): string {
  const months = unpaid.map(({ month }) => `${formatMonth(month)}分`).join('、');
  return `${months}の請求書が未入金です（残り ${formatYen(sum(unpaid, ({ remaining }) => remaining))}）。`;
}

/** Each invoice is reissued by itself, so one that fails is named and the rest still go. */
export async function offerToReissue(unpaid: Unpaid, reason: string): Promise<void> {
  const body = `${describeUnpaid(unpaid)}取り消して、同じ金額で新しい契約者あてに再発行します。入金済みの分は引き継ぎます。`;
  if (!(await confirm({ title: '未入金の請求書を再発行しますか？', body, action: '再発行' }))) return;
  let done = 0;
  for (const { id, month } of unpaid) {
    try {
      await call(reissueInvoice, { id, reason });
      done += 1;
    } catch (error) {
      toast(`${formatMonth(month)}分を再発行できませんでした。${messageOf(error)}`, 'error');
    }
  }
  if (done > 0) toast(`請求書を${done}通、再発行しました`);
  refreshAll();
}
