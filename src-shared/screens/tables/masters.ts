import { ADMINS, HEAD_OFFICE, Role, STAFF } from '../../enums/roles';

const WARD_KEEPERS = [...ADMINS, Role.CustomerSu];

/** The masters' part of the table in `screens.ts`. */
export const MASTER_SCREENS = {
  'customers.index': {
    path: '/customers',
    who: HEAD_OFFICE,
    title: '法人',
    menu: { group: '取引先', view: 'corporate' },
  },
  'customers.create': {
    path: '/customers/create',
    who: ADMINS,
    title: '法人の登録',
    back: 'customers.index',
  },
  'customers.edit': { path: '/customers/:id', who: ADMINS, title: '法人の編集', back: 'customers.index' },
  'customers.show': {
    path: '/customers/show/:id',
    who: HEAD_OFFICE,
    title: '法人の詳細',
    back: 'customers.index',
  },
  'ward.index': { path: '/ward', who: STAFF, title: '病棟', menu: { group: '取引先', view: 'corporate' } },
  'ward.create': { path: '/ward/create', who: WARD_KEEPERS, title: '病棟の登録', back: 'ward.index' },
  'ward.edit': { path: '/ward/:id', who: WARD_KEEPERS, title: '病棟の編集', back: 'ward.index' },
  'relations.index': {
    path: '/relations',
    who: HEAD_OFFICE,
    title: '関係会社',
    menu: { group: '取引先', view: 'corporate' },
  },
  'relations.create': {
    path: '/relations/create',
    who: ADMINS,
    title: '関係会社の登録',
    back: 'relations.index',
  },
  'relations.edit': {
    path: '/relations/edit/:id',
    who: ADMINS,
    title: '関係会社の編集',
    back: 'relations.index',
  },
  'services.index': {
    path: '/services',
    who: HEAD_OFFICE,
    title: 'サービス',
    menu: { group: '品目', view: 'corporate' },
  },
  'services.edit': { path: '/services/:id', who: ADMINS, title: 'サービスの編集', back: 'services.index' },
  'menus.index': {
    path: '/menus',
    who: HEAD_OFFICE,
    title: 'メニュー',
    menu: { group: '品目', view: 'corporate' },
  },
  'menus.edit': { path: '/menus/:id', who: ADMINS, title: 'メニューの編集', back: 'menus.index' },
  'menus.show': { path: '/menus/show/:id', who: HEAD_OFFICE, title: 'メニューの詳細', back: 'menus.index' },
  'types.index': {
    path: '/types',
    who: HEAD_OFFICE,
    title: '種類',
    menu: { group: '品目', view: 'corporate' },
  },
  'types.create': { path: '/types/create', who: ADMINS, title: '種類の登録', back: 'types.index' },
  'types.edit': { path: '/types/:id', who: ADMINS, title: '種類の編集', back: 'types.index' },
  'specs.index': {
    path: '/specs',
    who: HEAD_OFFICE,
    title: '規格',
    menu: { group: '品目', view: 'corporate' },
  },
  'specs.create': { path: '/specs/create', who: ADMINS, title: '規格の登録', back: 'specs.index' },
  'specs.edit': { path: '/specs/:id', who: ADMINS, title: '規格の編集', back: 'specs.index' },
  'units.index': {
    path: '/units',
    who: HEAD_OFFICE,
    title: '単位',
    menu: { group: '品目', view: 'corporate' },
  },
  'units.edit': { path: '/units/:id', who: ADMINS, title: '単位の編集', back: 'units.index' },
  'companyMaster.index': {
    path: '/companymaster',
    who: HEAD_OFFICE,
    title: '請求元情報',
    menu: { group: '請求' },
  },
  'companyMaster.create': {
    path: '/companymaster/create',
    who: ADMINS,
    title: '請求元情報の登録',
    back: 'companyMaster.index',
  },
  'companyMaster.edit': {
    path: '/companymaster/:id',
    who: ADMINS,
    title: '請求元情報の編集',
    back: 'companyMaster.index',
  },
  'companyMaster.show': {
    path: '/companymaster/show/:id',
    who: HEAD_OFFICE,
    title: '請求元情報の詳細',
    back: 'companyMaster.index',
  },
} as const;
