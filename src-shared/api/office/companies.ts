// Role 10 sees its own company here. The installation's owner sees them all.
import * as z from 'zod';
import { Rounding, TaxBasis } from '../../enums/billing';
import { SystemStatus } from '../../enums/office';
import { Role } from '../../enums/roles';
import { done, endpoint, noInput, record, saved } from '../kit/endpoint';
import * as field from '../kit/fields';
import { listEndpoints } from '../kit/list';
import { isoInstant, named, oneOf } from '../kit/values';

const who = [Role.Syscon];
const byId = z.object({ id: field.ref('companies') });
const held = byId.extend({ version: field.version });

const company = named.extend({
  system_status: oneOf(SystemStatus),
  stop_notice: z.string().nullable(),
  totp_required: z.boolean(),
  facility_count: z.int(),
  staff_count: z.int(),
  running_contract_count: z.int(),
  last_closed_month: z.string().nullable(),
  version: z.int(),
});
export type Company = z.output<typeof company>;

export const companies = listEndpoints({
  name: 'companies',
  noun: '運営会社',
  path: '/api/companies',
  who,
  filters: { system_status: field.optional(field.choice(SystemStatus)) },
  sortKeys: ['id', 'name'],
  defaultSort: 'id',
  row: company,
});

export const getCompany = endpoint({
  name: 'companies.get',
  title: '運営会社を表示',
  method: 'GET',
  path: '/api/companies/:id',
  who,
  input: byId,
  output: record(
    company.extend({
      balance: z.int(),
      closed_months: z.array(z.object({ month: z.string(), invoice_count: z.int(), total: z.int() })),
    }),
  ),
});

export const addCompany = endpoint({
  name: 'companies.create',
  title: '運営会社を登録',
  method: 'POST',
  path: '/api/companies',
  who,
  input: z.object({
    name: field.text(100),
    registration_number: field.optional(field.registrationNumber),
    tax_basis: field.choice(TaxBasis),
    rounding: field.choice(Rounding),
  }),
  output: saved,
});

export const renameCompany = endpoint({
  name: 'companies.update',
  title: '運営会社を変更',
  method: 'PUT',
  path: '/api/companies/:id',
  who,
  input: held.extend({ name: field.text(100) }),
  output: saved,
});

export const setSystemStatus = endpoint({
  name: 'companies.setStatus',
  title: '稼働状況を変更',
  method: 'PUT',
  path: '/api/companies/:id/status',
  who,
  input: held.extend({
    system_status: field.choice(SystemStatus),
    stop_notice: field.optional(field.paragraph(500)),
  }),
  output: saved,
});

export const switchCompany = endpoint({
  name: 'companies.switch',
  title: '作業する運営会社を切り替え',
  method: 'POST',
  path: '/api/companies/:id/switch',
  who,
  openWhileHeld: true,
  input: byId,
  output: done,
});

export const JOB_STATES = ['healthy', 'failed', 'overdue', 'waiting'] as const;

export const getSystemHealth = endpoint({
  name: 'system.health',
  title: 'システムの状態を表示',
  method: 'GET',
  path: '/api/system-health',
  who,
  input: noInput,
  output: record(
    z.object({
      database: z.enum(['embedded', 'server']),
      jobs: z.array(
        z.object({ title: z.string(), state: z.enum(JOB_STATES), finished_at: isoInstant.nullable() }),
      ),
      channels: z.array(
        z.object({
          channel: z.enum(['mail', 'sms']),
          provider: z.enum(['set', 'unset', 'demo']),
          waiting: z.int(),
          /** In the last seven days. */
          failed: z.int(),
        }),
      ),
    }),
  ),
});
