/** Stripe's least amount in yen. */
export const MIN_CARD_YEN = 50;

export const CARD_DAYS = {
  /** From an invoice's issue to its charge, unless it falls due sooner. */
  afterIssue: 10,
  /** The least that an announcement gives when it is written. */
  notice: 5,
  /** The least that it gives when it leaves, however long it was kept waiting. */
  leastNotice: 3,
  /** A charge that is later than this, as after an outage or a hold, is announced anew. */
  late: 2,
  /** From a failed charge to the slip. */
  beforeSlip: 7,
} as const;

/** What a family agrees to. Card networks ask that it say when, how much, and how to stop. */
export function cardConsent(company: string): string {
  return [
    `お支払い方法がクレジットカードのご請求を、${company}がご登録のカードで決済します。対象は、登録の後に発行するご請求です。`,
    '金額は、ご利用の日数と内容に応じた毎月の請求書（退院時の精算を含みます）の金額です。請求書1通につき、1回だけ決済します。',
    `決済日は、請求書の発行から${CARD_DAYS.afterIssue}日後が目安です。金額と決済日は、${CARD_DAYS.leastNotice}日前までにメール、SMS、請求書のいずれかでお知らせします。`,
    'カードは、この画面またはお電話で、いつでも削除できます。削除した後は決済しません。',
  ].join('\n');
}

const BRANDS: Record<string, string> = {
  visa: 'Visa',
  mastercard: 'Mastercard',
  jcb: 'JCB',
  amex: 'American Express',
  diners: 'Diners Club',
  discover: 'Discover',
};

export function cardName({ brand, last4 }: { brand: string; last4: string }): string {
  return `${BRANDS[brand] ?? 'カード'}（下4桁 ${last4}）`;
}
