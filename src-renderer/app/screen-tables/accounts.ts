import type { MasterScreens } from '../../entities/master/master-screens';
import { part, type Loader } from './loader';

const sections: Loader<MasterScreens> = () => import('../../features/office/accounts/sections');

export const accountComponents = {
  'user.index': () => import('../../features/office/accounts/account-list-screen'),
  'user.create': () => import('../../features/office/accounts/invite-screen'),
  'user.edit': () => import('../../features/office/accounts/account-edit-screen'),
  'user.show': () => import('../../features/office/accounts/account-screen'),
  'userRole.index': () => import('../../features/office/accounts/account-list-screen'),
  'userRole.edit': () => import('../../features/office/accounts/account-edit-screen'),
  'customerUser.index': () => import('../../features/office/accounts/account-list-screen'),
  'customerUser.create.list': () => import('../../features/office/accounts/pick-customer-screen'),
  'customerUser.create': () => import('../../features/office/accounts/invite-screen'),
  'customerUser.edit': () => import('../../features/office/accounts/account-edit-screen'),
  'customerUser.show': () => import('../../features/office/accounts/account-screen'),
  'customer.user.index': () => import('../../features/office/accounts/account-list-screen'),
  'customer.user.create': () => import('../../features/office/accounts/invite-screen'),
  'customer.user.edit': () => import('../../features/office/accounts/account-edit-screen'),
  'customer.user.show': () => import('../../features/office/accounts/account-screen'),
  'customerUserRole.index': () => import('../../features/office/accounts/account-list-screen'),
  'customerUserRole.edit': () => import('../../features/office/accounts/account-edit-screen'),
  'section.index': part(sections, 'index'),
  'section.create': part(sections, 'create'),
  'section.edit': part(sections, 'edit'),
  apiauth: () => import('../../features/office/accounts/api-tokens-screen'),
  'actionlog.index': () => import('../../features/office/action-log/action-log-screen'),
  actionlog: () => import('../../features/office/action-log/person-log-screen'),
} satisfies Record<string, Loader>;
