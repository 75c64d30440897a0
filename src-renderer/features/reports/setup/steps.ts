import { create } from 'zustand';
import { createJSONStorage, persist } from 'zustand/middleware';
import { SETUP_STEPS, type Setup, type SetupStep } from '@shared/api/office/setup';
import { pathTo } from '@shared/screens/screens';

interface Step {
  title: string;
  /** What to enter, and what it is for. */
  hint: string;
  /** Null until the step has a facility to be about. */
  path: (setup: Setup) => string | null;
}

export const STEPS: Record<SetupStep, Step> = {
  issuer: {
    title: '請求元情報を入力する',
    hint: '登録番号、郵便番号、住所、電話番号、振込先。請求書とポスターに載ります。',
    path: ({ issuer_id }) => pathTo('companyMaster.edit', { id: issuer_id }),
  },
  menus: {
    title: 'メニューを登録する',
    hint: '基本プランを1つ以上と、紙おむつなどのオプション。単価は後で法人ごとに決めます。',
    path: () => pathTo('menus.index'),
  },
  facility: {
    title: '法人を登録する',
    hint: 'セットを提供する病院や施設です。',
    path: ({ facility }) =>
      facility ? pathTo('customers.show', { id: facility.id }) : pathTo('customers.create'),
  },
  wards: {
    title: '病棟を登録する',
    hint: '利用者のいる病棟やフロアです。',
    path: ({ facility, done }) =>
      facility && pathTo(done.wards ? 'ward.index' : 'ward.create', { customer_id: facility.id }),
  },
  prices: {
    title: '単価を登録する',
    hint: 'その法人で提供するメニューを選び、単価を決めます。',
    path: ({ facility }) => facility && pathTo('customerMenus.createList', { customer_id: facility.id }),
  },
  accounts: {
    title: '法人の担当者を招待する',
    hint: '病棟の職員が、利用の開始・外泊・退院を入力できるようになります。',
    path: ({ facility }) => facility && pathTo('customerUser.create', { id: facility.id }),
  },
  poster: {
    title: 'QRポスターを印刷する',
    hint: '病棟に貼ると、ご家族がスマートフォンから申し込めます。',
    path: ({ facility }) => facility && pathTo('customer.service', { customerCode: facility.code }),
  },
};

export const hintOf = (step: SetupStep, { entry_obstacle }: Setup): string =>
  (step === 'poster' ? entry_obstacle : null) ?? STEPS[step].hint;

export const stepsLeft = ({ done }: Setup): SetupStep[] => SETUP_STEPS.filter((step) => !done[step]);

/** Whether this tab left the checklist by one of its steps, and so wants a way back. */
export const useFollowing = create(
  persist(() => ({ following: false }), {
    name: 'hiyori.setup',
    storage: createJSONStorage(() => sessionStorage),
  }),
);
