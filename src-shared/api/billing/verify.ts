// The books as a whole, for accounting systems and auditors. The command line offers the same calls.
import * as z from 'zod';
import { ADMINS } from '../../enums/roles';
import { endpoint, noInput, record } from '../kit/endpoint';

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
