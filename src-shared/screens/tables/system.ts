import { Role } from '../../enums/roles';

const who = [Role.Syscon];

/** The part of the table in `screens.ts` for operating companies and system control. */
export const SYSTEM_SCREENS = {
  'companies.index': { path: '/companies', who, title: '運営会社', menu: { group: '管理' } },
  'companies.edit': { path: '/companies/:id', who, title: '運営会社の編集', back: 'companies.index' },
  'companies.show': { path: '/companies/show/:id', who, title: '運営会社の詳細', back: 'companies.index' },
  'systemControl.index': { path: '/system-control', who, title: 'システム管理', menu: { group: '管理' } },
  'systemControl.edit': {
    path: '/syscon-control/:id',
    who,
    title: '稼働状況の変更',
    back: 'systemControl.index',
  },
} as const;
