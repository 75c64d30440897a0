import { familyPath } from '@shared/screens/family-screens';

/** The link above a page's title. */
export interface Back {
  to: string;
  label: string;
}

export const HOME: Back = { to: familyPath('users.index'), label: 'マイページ' };
export const BILLS: Back = { to: familyPath('users.bill.list'), label: 'ご請求の一覧' };
export const toContract = (id: number | string): Back => ({
  to: familyPath('users.contracts.show', { id }),
  label: 'ご契約の内容',
});
