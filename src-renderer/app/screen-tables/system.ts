import type { Loader } from './loader';

export const systemComponents = {
  'companies.index': () => import('../../features/office/system/company-list-screen'),
  'companies.edit': () => import('../../features/office/system/company-edit-screen'),
  'companies.show': () => import('../../features/office/system/company-screen'),
  'systemControl.index': () => import('../../features/office/system/system-control-screen'),
  'systemControl.edit': () => import('../../features/office/system/status-screen'),
} satisfies Record<string, Loader>;
