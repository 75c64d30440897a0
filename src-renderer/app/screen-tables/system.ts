import type { Loader } from './loader';

export const systemComponents = {
  'companies.index': () => import('../../features/system/company-list-screen'),
  'companies.edit': () => import('../../features/system/company-edit-screen'),
  'companies.show': () => import('../../features/system/company-screen'),
  'systemControl.index': () => import('../../features/system/system-control-screen'),
  'systemControl.edit': () => import('../../features/system/status-screen'),
} satisfies Record<string, Loader>;
