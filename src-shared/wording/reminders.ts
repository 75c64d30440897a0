// The stages that a company starts with, and the blanks that its own wording may hold.
import { ReminderChannel, ReminderStage } from '../enums/arrears';
import { blanksIn, withoutPhoneNumbers } from './notice-text';

export const LETTER_BLANKS = ['宛名', '金額', '支払期限', '状況', '会社名', '電話番号'] as const;
/** Anyone may see a phone's screen, so none is for a name. */
export const SMS_BLANKS = ['金額', '支払期限', '状況', '会社名', 'URL'] as const;

/** More would push a letter's amount off its first page. */
const MOST_LINES = 12;

function unknownBlank(text: string, known: readonly string[]): string | null {
  const unknown = blanksIn(text).find((name) => !known.includes(name));
  if (unknown !== undefined) return `{${unknown}}は使えません`;
  const braces = text.match(/[{}｛｝]/g)?.length ?? 0;
  return braces === 2 * blanksIn(text).length ? null : '差し込みのかっこが閉じていません';
}

export function faultOfLetter(text: string): string | null {
  if (text.split('\n').length > MOST_LINES) return `${MOST_LINES}行以内で入力してください`;
  return unknownBlank(text, LETTER_BLANKS);
}

export function faultOfSms(text: string): string | null {
  if (withoutPhoneNumbers(text) !== text) return 'SMSには電話番号を書けません';
  if (/https?:|www\./i.test(text)) return 'SMSにはリンクを書けません。マイページは{URL}で案内できます';
  if (!blanksIn(text).includes('会社名')) return '差出人が分かるよう、{会社名}を入れてください';
  return unknownBlank(text, SMS_BLANKS);
}

const FEE = '下記のご利用料金（{金額}）';
const CROSSED = '本状と行き違いでお支払い済みの場合は、なにとぞご容赦ください。';

const letter = (...lines: string[]): string =>
  ['平素よりご利用いただき、誠にありがとうございます。', ...lines, CROSSED].join('\n');
const sms = (request: string): string =>
  `【{会社名}】${request}行き違いの際はご容赦ください。\nご連絡先は請求書に記載しております。\n{URL}`;

export const DEFAULT_STAGES = [
  {
    name: ReminderStage.labelOf(ReminderStage.first),
    title: 'お支払いのご案内',
    after_days: 7,
    channel: ReminderChannel.letter,
    letter: letter(
      `${FEE}につきまして、{状況}。`,
      'お忙しいところ恐れ入りますが、{支払期限}までにお支払いをお願いいたします。',
    ),
    sms: sms('ご利用料金{金額}の{状況}。恐れ入りますが、{支払期限}までにお支払いをお願いいたします。'),
  },
  {
    name: ReminderStage.labelOf(ReminderStage.second),
    title: 'お支払いのお願い',
    after_days: 14,
    channel: ReminderChannel.letter,
    letter: letter(
      `先日もご案内いたしましたが、${FEE}のご入金を、まだ確認できておりません。`,
      '恐れ入りますが、{支払期限}までにお支払いください。ご事情がおありの場合は、お支払いの時期や方法のご相談を承りますので、ご連絡ください。',
    ),
    sms: sms(
      '再度のご案内です。ご利用料金{金額}のご入金を確認できておりません。{支払期限}までにお支払いいただくか、ご相談ください。',
    ),
  },
  {
    name: ReminderStage.labelOf(ReminderStage.final),
    title: 'お支払いのお願い（最終のご案内）',
    after_days: 14,
    channel: ReminderChannel.letter,
    letter: letter(
      `重ねてご案内いたしましたが、${FEE}のご入金を確認できておりません。`,
      '{支払期限}までにお支払いいただくか、お困りの場合はご相談ください。どちらもいただけないときは、やむを得ず、ご契約に基づく手続きを検討することがございます。',
    ),
    sms: sms(
      '最終のご案内です。ご利用料金{金額}のご入金を確認できておりません。{支払期限}までに必ずお支払いいただくか、ご連絡ください。',
    ),
  },
];

/** A welfare office has no hardship to talk over and signed no contract, so no stage's wording suits it. */
export function letterToOffice(isFirst: boolean): string {
  return [
    '平素より大変お世話になっております。',
    `${isFirst ? '' : '重ねてのご連絡となり恐縮ですが、'}${FEE}につきまして、本日の時点でご入金を確認できておりません。`,
    'お手続きの状況をご確認のうえ、{支払期限}までにお支払いいただくか、お支払いの予定日をお知らせください。請求書の再発行や、ほかに必要な書類がございましたら、お申し付けください。',
    CROSSED,
  ].join('\n');
}
