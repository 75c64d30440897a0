// The books as a whole, for accounting systems and auditors. The command line offers the same calls.
import * as z from 'zod';
import { ADMINS, HEAD_OFFICE } from '../enums/roles';
import { download, endpoint, noInput, record } from './kit/endpoint';
import * as field from './kit/fields';

/** CSV, or JSON when `json` is set. */
const exported = download('application/octet-stream');

export const exportInvoices = endpoint({
  name: 'books.invoices',
  title: '月の請求書をファイルに出力',
  method: 'GET',
  path: '/api/books/invoices/:month',
  who: HEAD_OFFICE,
  input: z.object({ month: field.month, json: field.flag }),
  output: exported,
});

export const exportBalances = endpoint({
  name: 'books.balances',
  title: '残高をファイルに出力',
  method: 'GET',
  path: '/api/books/balances',
  who: HEAD_OFFICE,
  input: z.object({ json: field.flag }),
  output: exported,
});

export const verifyBooks = endpoint({
  name: 'books.verify',
  title: '帳簿を検査',
  method: 'GET',
  path: '/api/books/verification',
  who: ADMINS,
  input: noInput,
  output: record(
    z.object({
      /** The first thousand. */
      problems: z.array(z.string()),
      problem_count: z.int(),
      checked: z.object({ invoices: z.int(), ledger_entries: z.int(), contracts: z.int() }),
    }),
  ),
});
