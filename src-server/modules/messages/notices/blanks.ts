import { sql } from 'kysely';
import { isAboutInvoices, NoticeChannel, NoticeKind } from '@shared/enums/notices';
import { familyPath } from '@shared/screens/family-screens';
import type { IsoDate, Month } from '@shared/japanese/calendar';
import { formatDayWithWeekday, formatMonth, formatYen } from '@shared/japanese/format';
import {
  blanksFor,
  blanksIn,
  fillBlanks,
  LONGEST_SMS,
  withoutPhoneNumbers,
  type Blanks,
} from '@shared/wording/notice-text';
import { pathTo } from '@shared/screens/screens';
import type { Context } from '@server/core/context';
import { invalid } from '@server/core/refusal';
import type { InvoiceId } from '@server/db/known';
import { contactOf } from '@server/modules/office/company/contact';
import type { Recipient } from './recipients';
import { STANDARD_TEXTS, type Wording } from './standard-texts';

type Sort = Pick<Wording, 'kind' | 'channel'>;
type Particulars = Pick<Recipient, 'name' | 'invoice_id' | 'amount' | 'due_on'> & { month: Month | null };

export interface Sender {
  name: string;
  phone: string | null;
  url: string | null;
}

export async function senderOf({ db, companyId, app }: Context): Promise<Sender> {
  return { ...(await contactOf(db, companyId)), url: app.settings.publicUrl };
}

function pageFor({ kind, channel }: Sort, { invoice_id, month }: Particulars): string {
  if (channel === NoticeChannel.sms)
    return invoice_id === null
      ? familyPath('users.index')
      : familyPath('users.billdetail', { id: invoice_id });
  if (kind === NoticeKind.confirmationNear) return pathTo('usageStatus', { month });
  return pathTo(kind === NoticeKind.oneOff ? 'dashboard' : 'statements');
}

/** A blank that the company has nothing for is empty. */
export function blanksOf(sort: Sort, sender: Sender, about: Particulars): Blanks {
  const day = (date: IsoDate | null): string | null => date && formatDayWithWeekday(date);
  const all: Record<string, string | null> = {
    宛名: about.name,
    利用月: about.month && formatMonth(about.month),
    金額: about.amount === null ? null : formatYen(about.amount),
    支払期限: day(about.due_on),
    確定日: day(about.due_on),
    会社名: sender.name,
    電話番号: sender.phone,
    URL: sender.url && sender.url + pageFor(sort, about),
  };
  return Object.fromEntries(blanksFor(sort.kind, sort.channel).map((name) => [name, all[name] ?? '']));
}

export function lackedBy({ phone, url }: Sender): string[] {
  return [...(phone === null ? ['電話番号'] : []), ...(url === null ? ['URL'] : [])];
}

export function requireSendableSort({ kind, channel }: Sort): void {
  if (!STANDARD_TEXTS.some((text) => text.kind === kind && text.channel === channel))
    throw invalid('channel', 'この通知は、法人へのメールでのみ送れます');
}

/** What makes each blank as long as it can be. */
const LONGEST: Particulars = {
  name: '',
  invoice_id: 99_999_999 as InvoiceId,
  amount: 9_999_999,
  due_on: '2026-12-31',
  month: '2026-12',
};
/** A shorter name, such as 1階, is as likely to be an ordinary word. */
const SHORTEST_PLACE_NAME = 3;

function requireFitForSms(body: string, blanks: Blanks): void {
  if (withoutPhoneNumbers(body) !== body || blanksIn(body).includes('電話番号'))
    throw invalid(
      'body',
      'SMSには電話番号を書けません（携帯電話会社に止められます）。{URL} でマイページへご案内ください',
    );
  const over = fillBlanks(body, blanks).length - LONGEST_SMS;
  if (over > 0)
    throw invalid(
      'body',
      `SMSは、差し込み後で${LONGEST_SMS}文字（5通分）までです。${over}文字減らしてください`,
    );
}

/** The wording as it is stored. It refuses a blank that cannot be filled, and the name of a facility or ward. */
export async function checkedWording(
  ctx: Context,
  { kind, channel, subject, body }: Wording,
): Promise<Wording> {
  requireSendableSort({ kind, channel });
  const bySms = channel === NoticeChannel.sms;
  const sender = await senderOf(ctx);
  if (bySms)
    requireFitForSms(
      body,
      blanksOf({ kind, channel }, sender, {
        ...LONGEST,
        invoice_id: isAboutInvoices(kind) ? LONGEST.invoice_id : null,
      }),
    );
  if (!bySms && subject === null) throw invalid('subject', '件名を入力してください');

  const lacked = lackedBy(sender);
  for (const [field, text] of Object.entries({ subject: bySms ? '' : (subject ?? ''), body })) {
    for (const name of blanksIn(text)) {
      if (!blanksFor(kind, channel).includes(name))
        throw invalid(field, `{${name}} は、この通知では差し込めません`);
      if (lacked.includes(name))
        throw invalid(field, `${name}が設定されていないため、{${name}} は差し込めません`);
    }
    const { rows } = await sql<{ name: string }>`
      select name from (
        select name from customers where company_id = ${ctx.companyId}
        union all select name from wards where company_id = ${ctx.companyId}) place
      where length(name) >= ${SHORTEST_PLACE_NAME} and strpos(${text.normalize('NFKC')}, normalize(name, nfkc)) > 0
      limit 1`.execute(ctx.db);
    if (rows[0]) throw invalid(field, `法人名や病棟名（${rows[0].name}）は、SMSやメールに書けません`);
  }
  return { kind, channel, subject: bySms ? null : subject, body };
}
