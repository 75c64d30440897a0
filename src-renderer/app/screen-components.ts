import type { ScreenName } from '@shared/screens';
import { accountComponents } from './screen-tables/accounts';
import { arrearsComponents } from './screen-tables/arrears';
import { bankingComponents } from './screen-tables/banking';
import type { Loader } from './screen-tables/loader';
import { logisticsComponents } from './screen-tables/logistics';
import { masterComponents } from './screen-tables/masters';
import { messageComponents } from './screen-tables/messages';
import { offerComponents } from './screen-tables/offers';
import { peopleComponents } from './screen-tables/people';
import { receptionComponents } from './screen-tables/reception';
import { systemComponents } from './screen-tables/system';

/** Each screen is the default export of a file, and loads as a chunk of its own. */
export const screenComponents: Record<ScreenName, Loader> = {
  home: () => import('../features/access/home-screen'),
  'login.company': () => import('../features/access/login-screen'),
  'login.customer': () => import('../features/access/login-screen'),
  'login.user': () => import('../features/access/login-screen'),
  'forgotPassword.company': () => import('../features/access/forgot-password-screen'),
  resetPassword: () => import('../features/access/reset-password-screen'),
  outbox: () => import('../features/access/outbox-screen'),
  changepassword: () => import('../features/access/security/security-screen'),

  dashboard: () => import('../features/dashboard/dashboard-screen'),

  wardBoard: () => import('../features/wards/board/board-screen'),
  usageStatus: () => import('../features/wards/usage/usage-screen'),
  'contracts.index': () => import('../features/contracts/contract-list-screen'),
  'contracts.create': () => import('../features/contracts/create/create-contract-screen'),
  'contracts.edit': () => import('../features/contracts/contract-screen'),
  ...receptionComponents,
  ...logisticsComponents,

  billing: () => import('../features/billing/billing-screen'),
  'serviceUsers.billIndex': () => import('../features/bills/bills-screen'),
  'serviceUsers.billdetailIndex': () => import('../features/bills/invoice-screen'),
  ...bankingComponents,
  ...arrearsComponents,

  statements: () => import('../features/statements/statements-screen'),

  import: () => import('../features/imports/import-screen'),

  ...messageComponents,
  ...peopleComponents,
  ...accountComponents,
  ...systemComponents,
  ...masterComponents,
  ...offerComponents,
};
