import * as z from 'zod';
import { PaymentType } from '../../enums/billing';
import { SystemStatus } from '../../enums/office';
import { ADMINS, SIGNED_IN, STAFF } from '../../enums/roles';
import { endpoint, noInput, record } from '../kit/endpoint';
import * as field from '../kit/fields';
import { oneOf } from '../kit/values';

const option = z.object({ value: z.union([z.int(), z.string()]), label: z.string(), name: z.string() });

export const getEnums = endpoint({
  name: 'enums.list',
  title: '選択肢の一覧を取得',
  method: 'GET',
  path: '/api/enums',
  who: 'public',
  input: noInput,
  output: z.record(z.string(), z.array(option)),
});

/** What a visitor with no login is told of the installation's first company. */
/** Those that the company has set up. */
export const getPaymentTypes = endpoint({
  name: 'company.paymentTypes',
  title: '使える支払方法を表示',
  method: 'GET',
  path: '/api/payment-types',
  who: STAFF,
  input: noInput,
  output: record(z.array(oneOf(PaymentType))),
});

export const getSystemStatus = endpoint({
  name: 'company.status',
  title: '稼働状況を取得',
  method: 'GET',
  path: '/api/system-status',
  who: 'public',
  input: noInput,
  output: record(
    z.object({
      company_name: z.string(),
      system_status: oneOf(SystemStatus),
      stop_notice: z.string().nullable(),
      phone: z.string().nullable(),
      /** Without SMS, families can neither apply nor sign in by code. */
      sms: z.boolean(),
      demo: z.boolean(),
    }),
  ),
});

export const getSession = endpoint({
  name: 'company.session',
  title: '作業中の運営会社を取得',
  method: 'GET',
  path: '/api/session',
  who: SIGNED_IN,
  openWhileHeld: true,
  input: noInput,
  output: z.object({ company_id: z.int(), company_name: z.string() }),
});

export const getThresholdDay = endpoint({
  name: 'company.thresholdDay',
  title: '請求額確定日を取得',
  method: 'GET',
  path: '/api/company/getServiceThresholdDay/:companyId',
  who: SIGNED_IN,
  openWhileHeld: true,
  input: z.object({ companyId: field.ref('companies') }),
  output: z.int().nullable(),
});

const issuerFields = z.object({
  name: field.text(100),
  postal_code: field.postalCode,
  address: field.address,
  phone: field.phone,
  registration_number: field.registrationNumber,
  bank_account: field.text(200),
  threshold_day: field.integer(1, 31),
  due_day: field.integer(1, 31),
});

/** Changes the fields that are given, in the profile that is in use. */
export const updateIssuer = endpoint({
  name: 'company.updateIssuer',
  title: '請求元情報を変更',
  method: 'PUT',
  path: '/api/company/issuer',
  who: ADMINS,
  input: issuerFields.partial(),
  output: record(z.record(issuerFields.keyof(), z.union([z.string(), z.int()]).nullable())),
});
