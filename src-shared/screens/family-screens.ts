import { fillPath, type PathArguments } from './paths';

export interface FamilyScreen {
  path: string;
  /** Which guard stands before it: none, the entry flow's, or a contractor's login. */
  area: 'public' | 'entry' | 'personal';
  title: string;
  noFooter?: true;
}

/** The families' screens. They are apart from `screens.ts` so that a phone loads nothing of the staff's. */
const table = {
  'account.create': { path: '/account/create', area: 'public', title: 'マイページの登録' },
  'account.auth-sms': { path: '/account/auth-sms/:token', area: 'public', title: '確認コードの入力' },
  'account.auth-login': { path: '/account/auth-login/:token', area: 'public', title: '確認コードでログイン' },
  forgotPassword: { path: '/forgot-password', area: 'public', title: 'パスワードの再設定' },
  'mail.prove': { path: '/mail/prove/:token', area: 'public', title: 'メールアドレスの確認' },
  'mail.stop': { path: '/mail/stop/:token', area: 'public', title: 'メールの停止' },
  'legal.commerce': { path: '/legal/commerce/:company?', area: 'public', title: '特定商取引法に基づく表記' },
  'legal.privacy': { path: '/legal/privacy/:company?', area: 'public', title: 'プライバシーポリシー' },
  'pay.link': { path: '/pay/:token', area: 'public', title: 'ご請求のお支払い' },

  'entry.check': { path: '/entry/:query', area: 'entry', title: '入院セットのお申込み' },
  'entry.input': { path: '/entry/input', area: 'entry', title: 'ご利用になる方' },
  'entry.confirm': { path: '/entry/confirm', area: 'entry', title: '入力内容の確認' },
  'entry.auth.input': { path: '/entry/auth/input/:hash', area: 'entry', title: '確認コードの入力' },
  'entry.auth.complete': { path: '/entry/auth/complete', area: 'entry', title: '携帯番号を確認しました' },
  'entry.contractor.input': { path: '/entry/contractor/input/:id', area: 'entry', title: 'ご契約者' },
  'entry.contractor.confirm': {
    path: '/entry/contractor/confirm/:id',
    area: 'entry',
    title: 'ご契約者の確認',
  },
  'entry.contract.input': { path: '/entry/contract/input', area: 'entry', title: 'プランとお支払い' },
  'entry.complete': { path: '/entry/complete', area: 'entry', title: 'お申込みを承りました' },
  'entry.account.create': { path: '/entry/account/create', area: 'entry', title: 'パスワードの設定' },
  'entry.account.auth-sms': {
    path: '/entry/account/auth-sms/:token',
    area: 'entry',
    title: '確認コードの入力',
  },
  'entry.account.auth-login': {
    path: '/entry/account/auth-login/:token',
    area: 'entry',
    title: '確認コードでログイン',
  },
  'entry.customer.index': {
    path: '/entry/customer/index/:userId/:customerId',
    area: 'entry',
    title: 'お申込み内容の確認',
  },

  'users.index': { path: '/users/', area: 'personal', title: 'マイページ' },
  'users.user': { path: '/users/user/:id', area: 'personal', title: 'ご利用者の情報' },
  'users.user.update': { path: '/users/user/update/:id', area: 'personal', title: 'ご利用者の情報の変更' },
  'users.contractor': { path: '/users/contractor/:id', area: 'personal', title: 'ご契約者の情報' },
  'users.contractor.update': {
    path: '/users/contractor/update/:id',
    area: 'personal',
    title: 'ご契約者の情報の変更',
  },
  'users.contractor.invite': { path: '/users/contractor/invite', area: 'personal', title: 'ご家族の招待' },
  'users.contracts.create': {
    path: '/users/contracts/create',
    area: 'personal',
    title: '新しいお申込み',
    noFooter: true,
  },
  'users.contracts.show': { path: '/users/contracts/:id', area: 'personal', title: 'ご契約の内容と料金' },
  'users.contracts.update': {
    path: '/users/contracts/update/:id',
    area: 'personal',
    title: 'お支払い方法の変更',
  },
  'users.contracts.ward': {
    path: '/users/contracts/ward/:id',
    area: 'personal',
    title: '病棟・お部屋の変更',
  },
  'users.shipmentIndex': { path: '/users/shipmentIndex/:id', area: 'personal', title: 'お届けの状況' },
  'users.input': { path: '/users/input', area: 'personal', title: 'ご利用者の追加' },
  'users.confirm': { path: '/users/confirm', area: 'personal', title: '入力内容の確認' },
  'users.auth.input': { path: '/users/auth/input', area: 'personal', title: '確認コードの入力' },
  'users.auth.complete': { path: '/users/auth/complete', area: 'personal', title: 'ご利用者を追加しました' },
  'users.service.create': { path: '/users/service/create/:id', area: 'personal', title: 'サービスの追加' },
  'users.service.edit': { path: '/users/service/edit/:id', area: 'personal', title: 'サービスの変更' },
  'users.service.close': { path: '/users/service/close/:id', area: 'personal', title: 'ご利用の終了' },
  'users.bill.list': { path: '/users/bill/list', area: 'personal', title: 'ご請求とお支払い' },
  'users.billdetail': { path: '/users/billdetail/:id', area: 'personal', title: 'ご請求の内訳' },
  'users.invoice': { path: '/users/invoice/:id', area: 'personal', title: '請求書・領収書' },
  'users.payment-redirect': {
    path: '/users/payment-redirect',
    area: 'personal',
    title: 'クレジットカードでのお支払い',
    noFooter: true,
  },
  'users.card': { path: '/users/card', area: 'personal', title: 'カードの登録' },
  'users.chat': { path: '/users/chat', area: 'personal', title: 'チャット' },
  'users.announcement.history': { path: '/users/announcement/history', area: 'personal', title: 'お知らせ' },
  'users.announcement.show': { path: '/users/announcement/history/:id', area: 'personal', title: 'お知らせ' },
  'users.mail': { path: '/users/mail', area: 'personal', title: 'メールでのお届け' },
  'users.changepassword': { path: '/users/userschangepassword', area: 'personal', title: 'パスワードの変更' },
  'users.mobile-change': { path: '/users/mobile-change', area: 'personal', title: '携帯番号の変更' },
  'users.mobile-change.auth-sms': {
    path: '/users/mobile-change/auth-sms',
    area: 'personal',
    title: '確認コードの入力',
  },
} as const satisfies Record<string, FamilyScreen>;

export type FamilyScreenName = keyof typeof table;
export const familyScreens: Record<FamilyScreenName, FamilyScreen> = table;
export const FAMILY_SCREEN_NAMES = Object.keys(table) as FamilyScreenName[];

export function familyPath<Name extends FamilyScreenName>(
  name: Name,
  ...[params]: PathArguments<(typeof table)[Name]['path']>
): string {
  return fillPath(familyScreens[name].path, params ?? {});
}

export const FAMILY_LOGIN = '/login/user';
