import type { MasterScreens } from '../../entities/master/master-screens';
import { part, type Loader } from './loader';

const masters = {
  customers: () => import('../../features/masters/partners/customers'),
  ward: () => import('../../features/masters/partners/wards'),
  relations: () => import('../../features/masters/partners/relations'),
  services: () => import('../../features/masters/catalog/services'),
  menus: () => import('../../features/masters/catalog/menus'),
  types: () => import('../../features/masters/catalog/types'),
  specs: () => import('../../features/masters/catalog/specs'),
  units: () => import('../../features/masters/catalog/units'),
  companyMaster: () => import('../../features/office/company/issuers'),
} satisfies Record<string, Loader<MasterScreens>>;

export const masterComponents = {
  'customers.index': part(masters.customers, 'index'),
  'customers.create': part(masters.customers, 'create'),
  'customers.edit': part(masters.customers, 'edit'),
  'customers.show': part(masters.customers, 'show'),
  'ward.index': part(masters.ward, 'index'),
  'ward.create': part(masters.ward, 'create'),
  'ward.edit': part(masters.ward, 'edit'),
  'relations.index': part(masters.relations, 'index'),
  'relations.create': part(masters.relations, 'create'),
  'relations.edit': part(masters.relations, 'edit'),
  'services.index': part(masters.services, 'index'),
  'services.edit': part(masters.services, 'edit'),
  'menus.index': part(masters.menus, 'index'),
  'menus.edit': part(masters.menus, 'edit'),
  'menus.show': part(masters.menus, 'show'),
  'types.index': part(masters.types, 'index'),
  'types.create': part(masters.types, 'create'),
  'types.edit': part(masters.types, 'edit'),
  'specs.index': part(masters.specs, 'index'),
  'specs.create': part(masters.specs, 'create'),
  'specs.edit': part(masters.specs, 'edit'),
  'units.index': part(masters.units, 'index'),
  'units.edit': part(masters.units, 'edit'),
  'companyMaster.index': part(masters.companyMaster, 'index'),
  'companyMaster.create': part(masters.companyMaster, 'create'),
  'companyMaster.edit': part(masters.companyMaster, 'edit'),
  'companyMaster.show': part(masters.companyMaster, 'show'),
};
