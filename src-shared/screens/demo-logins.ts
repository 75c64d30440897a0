import { Role } from '../enums/roles';

export const DEMO_PASSWORD = 'hiyori-demo-pass';
/** On the poster of the demo's first facility. */
export const DEMO_ENTRY_CODE = 'ACE347HJK9';

/** Scripts sign in with these, so they never change. */
export const DEMO_LOGINS = [
  { role: Role.Syscon, login: 'syscon@example.test', name: '青木 誠' },
  { role: Role.CompanySu, login: 'admin@example.test', name: '森 由美子' },
  { role: Role.CompanyGu, login: 'staff@example.test', name: '石井 彩' },
  { role: Role.CustomerSu, login: 'partner-admin@example.test', name: '岡田 健司' },
  { role: Role.CustomerGu, login: 'partner@example.test', name: '藤井 美咲' },
  { role: Role.Contractor, login: '09000000001', name: '佐藤 一郎' },
] as const;
