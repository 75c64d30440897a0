// What each way to pay can do, and its words. The compiler asks a new one for all of it.
import { PaymentMethod, PaymentType } from '../enums/billing';
import { only } from '../enums/define';
import { AccountUse } from '../enums/books';
import { FORM_NEEDED, UNTIL_APPROVED } from '../wording/mandates';

interface Traits {
  /** What the company must have set up before it is offered. */
  needs: 'store agent' | 'collector' | 'stripe' | 'bank account' | null;
  /** Cash needs a counter, so only staff can choose it. */
  forFamilies: boolean;
  needsMandate: boolean;
  needsPaper: boolean;
  canRefund: boolean;
  /** The invoice shows the issuer's account, and its number to put before the remitter's name. */
  byTransfer: boolean;
  /** Where the journal puts the money. An agent holds store and card money until it remits it, less its fee. */
  account: Extract<AccountUse, 'cash' | 'bank' | 'store' | 'card'>;
  words: {
    /** Under its name, where a family chooses. */
    choosing: string;
    /** In the terms that a family agrees to, given the issuer's account. */
    terms: (bankAccount: string) => string;
    invoice: string;
    personalPage: string;
  };
  /** How else a file may spell it. */
  spellings: string;
}

const AT_THE_COUNTER = '請求書をお持ちのうえ、現金でお支払いください。';
const PLAIN = {
  forFamilies: true,
  needsMandate: false,
  needsPaper: false,
  canRefund: false,
  byTransfer: false,
};

const TRANSFER: Traits = {
  ...PLAIN,
  needs: 'bank account',
  canRefund: true,
  byTransfer: true,
  account: 'bank',
  words: {
    choosing: '毎月、請求書にある口座へお振り込み',
    terms: (bankAccount) => `${bankAccount} へお振り込みください。`,
    invoice: '',
    personalPage: '下の口座へお振り込みください。',
  },
  spellings: '振込 振込み 振り込み 銀行振込み 銀行振り込み',
};

export const TRAITS: Record<PaymentType, Traits> = {
  [PaymentType.store]: {
    ...PLAIN,
    needs: 'store agent',
    needsPaper: true,
    account: 'store',
    words: {
      choosing: '毎月届く払込票で、コンビニからお支払い',
      terms: () => '払込票で、コンビニエンスストアからお支払いください。',
      invoice: '末尾の払込票で、コンビニエンスストアでお支払いください。',
      personalPage:
        '請求書に付いている払込票を、コンビニのレジにお出しください。お手元にないときは、請求書を印刷するか、お電話ください。',
    },
    spellings: 'コンビニ コンビニ払 コンビニ支払い コンビニ収納 コンビニ振込 払込票',
  },
  [PaymentType.debit]: {
    ...PLAIN,
    needs: 'collector',
    needsMandate: true,
    account: 'bank',
    words: {
      choosing: '毎月、口座から自動で引き落とし。通帳をご用意ください。後日、依頼書へのご捺印が必要です',
      terms: () => `ご登録の口座から引き落とします。${FORM_NEEDED}${UNTIL_APPROVED}`,
      invoice: 'ご登録の口座から引き落とします。口座の残高をお確かめください。',
      personalPage: 'ご登録の口座から引き落とします。お手続きはいりません。口座の残高をお確かめください。',
    },
    spellings:
      '口振 口座引落 口座引落し 口座引き落とし 引落 引落し 引き落とし 自動引落 自動引落し 自動引き落とし 自動振替 自動払込',
  },
  [PaymentType.card]: {
    ...PLAIN,
    needs: 'stripe',
    canRefund: true,
    account: 'card',
    words: {
      choosing: 'マイページでカードを登録すると、毎月自動で決済。いまはカード番号は要りません',
      terms: () =>
        'クレジットカードでお支払いください。マイページでカードを登録すると、その後のご請求は自動で決済します。',
      invoice: 'この請求書のQRコードかマイページから、クレジットカードでお支払いください。',
      personalPage: 'このご請求は、自動では決済されません。この画面からお支払いください。',
    },
    spellings: 'カード カード払い クレジット クレカ',
  },
  [PaymentType.transfer]: TRANSFER,
  [PaymentType.cash]: {
    ...PLAIN,
    needs: null,
    forFamilies: false,
    canRefund: true,
    account: 'cash',
    words: {
      choosing: '請求書をお持ちのうえ、現金でお支払い',
      terms: () => AT_THE_COUNTER,
      invoice: `この${AT_THE_COUNTER}`,
      personalPage: AT_THE_COUNTER,
    },
    spellings: '現金払い',
  },
  // The facility pays it by transfer, so a family has nothing to read of it where it chooses.
  [PaymentType.consolidated]: {
    ...TRANSFER,
    needs: null,
    words: { ...TRANSFER.words, choosing: '' },
    spellings: '法人 施設請求 法人一括',
  },
};

/** These take whatever a form holds so far. */
export const needsMandate = (type: unknown): boolean => traitsOf(type)?.needsMandate ?? false;
export const needsPaper = (type: unknown): boolean => traitsOf(type)?.needsPaper ?? false;

function traitsOf(type: unknown): Traits | undefined {
  const known = PaymentType.options.find(({ value }) => value === type);
  return known && TRAITS[known.value];
}

export const RefundMethod = only(
  PaymentMethod,
  ...PaymentMethod.options.map(({ value }) => value).filter((method) => TRAITS[method].canRefund),
);
