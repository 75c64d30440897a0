import type { MasterScreens } from '../../entities/master/master-screens';
import { part, type Loader } from './loader';

const sections: Loader<MasterScreens> = () => import('../../features/accounts/sections');

export const accountComponents = {
  'user.index': () => import('../../features/accounts/account-list-screen'),
  'user.create': () => import('../../features/accounts/invite-screen'),
  'user.edit': () => import('../../features/accounts/account-edit-screen'),
  'user.show': () => import('../../features/accounts/account-screen'),
  'userRole.index': () => import('../../features/accounts/account-list-screen'),
  'userRole.edit': () => import('../../features/accounts/account-edit-screen'),
  'customerUser.index': () => import('../../features/accounts/account-list-screen'),
  'customerUser.create.list': () => import('../../features/accounts/pick-customer-screen'),
  'customerUser.create': () => import('../../features/accounts/invite-screen'),
  'customerUser.edit': () => import('../../features/accounts/account-edit-screen'),
  'customerUser.show': () => import('../../features/accounts/account-screen'),
  'customer.user.index': () => import('../../features/accounts/account-list-screen'),
  'customer.user.create': () => import('../../features/accounts/invite-screen'),
  'customer.user.edit': () => import('../../features/accounts/account-edit-screen'),
  'customer.user.show': () => import('../../features/accounts/account-screen'),
  'customerUserRole.index': () => import('../../features/accounts/account-list-screen'),
  'customerUserRole.edit': () => import('../../features/accounts/account-edit-screen'),
  'section.index': part(sections, 'index'),
  'section.create': part(sections, 'create'),
  'section.edit': part(sections, 'edit'),
  apiauth: () => import('../../features/accounts/api-tokens-screen'),
  'actionlog.index': () => import('../../features/action-log/action-log-screen'),
  actionlog: () => import('../../features/action-log/person-log-screen'),
} satisfies Record<string, Loader>;
