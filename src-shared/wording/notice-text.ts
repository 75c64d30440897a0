// The blanks in a notice's text. The preview and the sending both fill them here.
import { isAboutInvoices, NoticeChannel, NoticeKind } from '../enums/notices';

/** By the name between the braces. */
export type Blanks = Readonly<Record<string, string>>;

const BLANK = /[{｛]([^{}｛｝]*)[}｝]/g;

/** An SMS has no blank for a name, since anyone may see a phone's screen, nor for a telephone number. */
export function blanksFor(kind: NoticeKind, channel: NoticeChannel): string[] {
  return [
    ...(channel === NoticeChannel.mail ? ['宛名'] : []),
    ...(isAboutInvoices(kind) ? ['利用月', '金額', '支払期限'] : []),
    ...(kind === NoticeKind.confirmationNear ? ['利用月', '確定日'] : []),
    ...(channel === NoticeChannel.mail ? ['会社名', '電話番号', 'URL'] : ['会社名', 'URL']),
  ];
}

export function blanksIn(text: string): string[] {
  return Array.from(text.matchAll(BLANK), ([, name = '']) => name);
}

/** In one pass, so that braces within a value stay text. */
export function fillBlanks(text: string, blanks: Blanks): string {
  return text.replace(BLANK, (whole, name: string) =>
    Object.hasOwn(blanks, name) ? (blanks[name] ?? '') : whole,
  );
}

/** How many messages a carrier bills a Japanese text as. */
export function smsParts({ length }: string): number {
  return length <= 70 ? 1 : Math.ceil(length / 67);
}

/** Five parts. KDDI may delay a longer text. */
export const LONGEST_SMS = 335;

/** Ten or eleven digits from 0 or +81, however they are spaced, that are not part of a longer word or a link. */
const PHONE_NUMBER =
  /(?<![\w/０-９-])(?:TEL|Tel|tel)?[(（]?(?:[0０]|[+＋][8８][1１])(?:[-‐−ー－.・()（） \u3000]{0,2}[\d０-９]){9,10}(?![\w０-９])/g;

/** Twilio's rules for Japan forbid a telephone number in an SMS. */
export const withoutPhoneNumbers = (text: string): string => text.replace(PHONE_NUMBER, '');

export const SMS_HOURS = { from: '09:00', to: '20:00' };

/** Takes Japan time, as `09:30`. */
export const isSmsTime = (time: string): boolean => time >= SMS_HOURS.from && time < SMS_HOURS.to;
