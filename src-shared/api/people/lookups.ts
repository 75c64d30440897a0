// Public reference data, served offline. It needs no login, since families fill in forms before they have one.
import * as z from 'zod';
import { endpoint, record } from '../kit/endpoint';
import * as field from '../kit/fields';

const place = z.object({
  prefecture: z.int(),
  /** From the prefecture to the town, ready for the house number. */
  address: z.string(),
});
export type Place = z.output<typeof place>;

/** A code may cover several towns. One that the data lacks gives none, and may still be real. */
export const findAddresses = endpoint({
  name: 'lookups.addresses',
  title: '郵便番号から住所を検索',
  method: 'GET',
  path: '/api/lookups/addresses',
  who: 'public',
  input: z.object({ postal_code: field.postalCode }),
  output: record(z.array(place)),
});

const office = z.object({ code: z.string(), name: z.string(), kana: z.string() });
export type BankOffice = z.output<typeof office>;

/** By code, or by part of the name or reading. With `bank_code`, it finds that bank's branches. */
export const findBanks = endpoint({
  name: 'lookups.banks',
  title: '金融機関・支店を検索',
  method: 'GET',
  path: '/api/lookups/banks',
  who: 'public',
  input: z.object({ q: field.text(40), bank_code: field.optional(field.digits(4)) }),
  output: record(z.array(office)),
});
