import { sql, type RawBuilder, type SqlBool } from 'kysely';
import type { Checked } from '@shared/api/kit/endpoint';
import type { previewNotice } from '@shared/api/messages/notices';
import { isAboutInvoices, NoticeKind } from '@shared/enums/notices';
import { addMonths, monthOf, type IsoDate, type Month } from '@shared/japanese/calendar';
import type { Context } from '@server/core/context';
import { pickedId } from '@server/core/records';
import { invalid } from '@server/core/refusal';
import { entryDeadline, loadBillingTerms } from '@server/modules/office/company/billing-terms';
import { requireSendableSort } from './blanks';
import type { Audience } from './recipients';

type Given = Checked<typeof previewNotice>;

/** For a row of `notices`. One about invoices has nothing to say until its month is closed. */
export const AWAITS_CLOSE: RawBuilder<SqlBool> = sql`(
  notices.kind in (${sql.lit(NoticeKind.invoiceIssued)}, ${sql.lit(NoticeKind.paymentDue)}) and not exists (
    select from closed_months closed where closed.company_id = notices.company_id and closed.month >= notices.month))`;

export async function checkedAudience(ctx: Context, given: Given): Promise<Omit<Audience, 'id'>> {
  const { kind, channel, customer_id, send_on } = given;
  const facility = await pickedId(ctx, 'customers', customer_id, 'customer_id');
  requireSendableSort(given);
  return { kind, channel, customer_id: facility, month: await monthFor(ctx, given, send_on ?? ctx.today) };
}

async function monthFor(ctx: Context, { kind, month }: Given, date: IsoDate): Promise<Month | null> {
  if (kind === NoticeKind.oneOff) return null;
  if (isAboutInvoices(kind)) {
    if (month === null) throw invalid('month', '利用月を選択してください');
    if (month >= monthOf(date)) throw invalid('month', '送信日より前の月を選択してください');
    return month;
  }
  // The month whose confirmation day comes next.
  const lastMonth = addMonths(monthOf(date), -1);
  const deadline = entryDeadline(await loadBillingTerms(ctx), lastMonth);
  if (deadline === null) throw invalid('kind', '請求額確定日が設定されていません');
  return date <= deadline ? lastMonth : monthOf(date);
}
