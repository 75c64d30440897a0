import { defineEnum, type ValueOf } from './define';

export const Role = defineEnum({
  Syscon: [10, 'システム管理者'],
  CompanySu: [20, '本社管理者'],
  CompanyGu: [25, '本社担当者'],
  CustomerSu: [30, '法人管理者'],
  CustomerGu: [35, '法人担当者'],
  Contractor: [40, '契約者'],
});
export type Role = ValueOf<typeof Role>;

export const ADMINS: readonly Role[] = [Role.Syscon, Role.CompanySu];
export const HEAD_OFFICE: readonly Role[] = [...ADMINS, Role.CompanyGu];
export const PARTNERS: readonly Role[] = [Role.CustomerSu, Role.CustomerGu];
export const STAFF: readonly Role[] = [...HEAD_OFFICE, ...PARTNERS];
export const FAMILIES: readonly Role[] = [Role.Contractor];
export const SIGNED_IN: readonly Role[] = [...STAFF, ...FAMILIES];

/** Who may call an endpoint or open a screen. */
export type Who = 'public' | readonly Role[];

export function allows(who: Who, role: Role): boolean {
  return who === 'public' || who.includes(role);
}

export const LoginType = defineEnum({
  company: ['company', '本社'],
  customer: ['customer', '法人'],
  user: ['user', '契約者'],
});
export type LoginType = ValueOf<typeof LoginType>;

export const ROLES_BY_LOGIN_TYPE: Record<LoginType, readonly Role[]> = {
  company: HEAD_OFFICE,
  customer: PARTNERS,
  user: FAMILIES,
};

export function loginTypeOf(role: Role): LoginType {
  if (HEAD_OFFICE.includes(role)) return 'company';
  return PARTNERS.includes(role) ? 'customer' : 'user';
}
