import { NoticeChannel, NoticeKind } from '@shared/enums/notices';

export interface Wording {
  kind: NoticeKind;
  channel: NoticeChannel;
  subject: string | null;
  body: string;
}

// The number and the link stand on lines of their own, which a company that has neither can do without.
function sms(kind: NoticeKind, ...lines: string[]): Wording {
  return { kind, channel: NoticeChannel.sms, subject: null, body: `【{会社名}】${lines.join('\n')}` };
}

function mail(kind: NoticeKind, subject: string, ...lines: string[]): Wording {
  const body = [
    '{宛名} 様',
    '',
    'いつもお世話になっております。',
    ...lines,
    '',
    '{会社名}',
    '電話 {電話番号}',
  ];
  return { kind, channel: NoticeChannel.mail, subject: `【{会社名}】${subject}`, body: body.join('\n') };
}

/** One for each kind and channel that can be sent. */
export const STANDARD_TEXTS: readonly Wording[] = [
  sms(NoticeKind.invoiceIssued, '{利用月}分の請求書を発行しました。', '{URL}'),
  mail(
    NoticeKind.invoiceIssued,
    '{利用月}分の請求書を発行しました',
    '{利用月}分の請求書（{金額}）を発行しました。お支払期限は{支払期限}です。',
    '{URL}',
  ),
  sms(
    NoticeKind.paymentDue,
    '{利用月}分のご利用料金{金額}のお支払期限は{支払期限}です。行き違いの際はご容赦ください。',
    '{URL}',
  ),
  mail(
    NoticeKind.paymentDue,
    'お支払期限のご案内',
    '{利用月}分のご請求（{金額}）のお支払期限は{支払期限}です。',
    '行き違いでお支払い済みの場合は、ご容赦ください。',
    '{URL}',
  ),
  mail(
    NoticeKind.confirmationNear,
    '{利用月}分の入力は{確定日}までです',
    '{利用月}分の請求額は、{確定日}に確定します。',
    '退院・退所、外泊、プラン変更、配布に入力漏れがないか、利用状況の画面でご確認ください。',
    '{URL}',
  ),
  sms(NoticeKind.oneOff, '', '{URL}'),
  mail(NoticeKind.oneOff, 'お知らせ', ''),
];

/** A one-off's standard text is only a greeting and a signature. */
export function saysNothing({ kind, channel, body }: Wording): boolean {
  const frame = STANDARD_TEXTS.find((text) => text.kind === NoticeKind.oneOff && text.channel === channel);
  return (
    kind === NoticeKind.oneOff && body.split('\n').every((line) => frame?.body.split('\n').includes(line))
  );
}
