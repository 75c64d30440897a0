// Accounts are one feature seen three ways. The address says which, and the same screens serve all three.
import { useMatches } from 'react-router-dom';
import type { Account } from '@shared/api/office/accounts';
import { HEAD_OFFICE, PARTNERS, type Role } from '@shared/enums/roles';
import { fillPath } from '@shared/screens/paths';
import { screens, type ScreenName } from '@shared/screens/screens';
import { useUser } from '@renderer/entities/login/login';

export interface AccountView extends Record<'index' | 'create' | 'show' | 'edit' | 'editRole', ScreenName> {
  type: 'company' | 'customer';
  roles: readonly Role[];
}

const OFFICE: AccountView = {
  type: 'company',
  roles: HEAD_OFFICE,
  index: 'user.index',
  create: 'user.create',
  show: 'user.show',
  edit: 'user.edit',
  editRole: 'userRole.edit',
};

const EVERY_FACILITY: AccountView = {
  type: 'customer',
  roles: PARTNERS,
  index: 'customerUser.index',
  create: 'customerUser.create.list',
  show: 'customerUser.show',
  edit: 'customerUser.edit',
  editRole: 'customerUser.edit',
};

const OWN_FACILITY: AccountView = {
  type: 'customer',
  roles: PARTNERS,
  index: 'customer.user.index',
  create: 'customer.user.create',
  show: 'customer.user.show',
  edit: 'customer.user.edit',
  editRole: 'customerUserRole.edit',
};

export function useScreenName(): ScreenName {
  return useMatches().at(-1)?.id as ScreenName;
}

/** Given an account, it is the view that the account belongs in, whichever address led to it. */
export function useAccountView(account?: Account): AccountView {
  const name = useScreenName();
  if (useUser().customer) return OWN_FACILITY;
  return (account ? account.customer !== null : name.startsWith('customerUser.')) ? EVERY_FACILITY : OFFICE;
}

export const pathOf = (name: ScreenName, id?: number): string => fillPath(screens[name].path, { id });
