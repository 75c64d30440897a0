import { ACCOUNT_MANAGERS } from '../../enums/accounts';
import { ADMINS, HEAD_OFFICE, Role } from '../../enums/roles';

/** The part of the table in `screens.ts` for accounts, tokens and the action log. */
export const ACCOUNT_SCREENS = {
  'user.index': { path: '/user', who: ADMINS, title: '本社アカウント', menu: { group: '管理' } },
  'user.create': { path: '/user/create', who: ADMINS, title: '本社アカウントの招待', back: 'user.index' },
  'user.edit': { path: '/user/:id', who: ADMINS, title: '本社アカウントの変更', back: 'user.index' },
  'user.show': { path: '/user/show/:id', who: ADMINS, title: '本社アカウントの詳細', back: 'user.index' },
  'userRole.index': { path: '/userrole', who: ADMINS, title: '本社の権限', menu: { group: '管理' } },
  'userRole.edit': { path: '/userrole/:id', who: ADMINS, title: '権限の変更', back: 'userRole.index' },
  'customerUser.index': {
    path: '/customeruser',
    who: ADMINS,
    title: '法人アカウント',
    menu: { group: '管理' },
  },
  'customerUser.create.list': {
    path: '/customeruser/customerlist',
    who: ADMINS,
    title: '招待先の法人を選択',
    back: 'customerUser.index',
  },
  'customerUser.create': {
    path: '/customeruser/create/:id',
    who: ADMINS,
    title: '法人アカウントの招待',
    back: 'customerUser.create.list',
  },
  'customerUser.edit': {
    path: '/customeruser/:id',
    who: ADMINS,
    title: '法人アカウントの変更',
    back: 'customerUser.index',
  },
  'customerUser.show': {
    path: '/customeruser/show/:id',
    who: ADMINS,
    title: '法人アカウントの詳細',
    back: 'customerUser.index',
  },
  'customer.user.index': {
    path: '/customer-users',
    who: [Role.CustomerSu],
    title: '職員アカウント',
    menu: { group: '管理' },
  },
  'customer.user.create': {
    path: '/customer-users/create',
    who: [Role.CustomerSu],
    title: '職員アカウントの招待',
    back: 'customer.user.index',
  },
  'customer.user.edit': {
    path: '/customer-users/:id',
    who: [Role.CustomerSu],
    title: '職員アカウントの変更',
    back: 'customer.user.index',
  },
  'customer.user.show': {
    path: '/customer-users/show/:id',
    who: [Role.CustomerSu],
    title: '職員アカウントの詳細',
    back: 'customer.user.index',
  },
  'customerUserRole.index': {
    path: '/customer-user-roles',
    who: [Role.CustomerSu],
    title: '権限と担当病棟',
    menu: { group: '管理' },
  },
  'customerUserRole.edit': {
    path: '/customer-user-roles/:id',
    who: [Role.CustomerSu],
    title: '権限と担当病棟の変更',
    back: 'customerUserRole.index',
  },
  'section.index': {
    path: '/section',
    who: [...HEAD_OFFICE, Role.CustomerSu],
    title: '部署',
    menu: { group: '管理' },
  },
  'section.create': {
    path: '/section/create',
    who: ACCOUNT_MANAGERS,
    title: '部署の登録',
    back: 'section.index',
  },
  'section.edit': { path: '/section/:id', who: ACCOUNT_MANAGERS, title: '部署の編集', back: 'section.index' },
  apiauth: { path: '/apiauth', who: ADMINS, title: 'APIトークン', menu: { group: '管理' } },
  'actionlog.index': { path: '/actionlog', who: [Role.Syscon], title: '操作ログ', menu: { group: '管理' } },
  actionlog: {
    path: '/actionlog/:id',
    who: [Role.Syscon],
    title: '利用者の操作ログ',
    back: 'contracts.edit',
    contractMenu: true,
  },
} as const;
