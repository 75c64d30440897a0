import * as z from 'zod';
import { endpoint, record } from '../kit/endpoint';
import * as field from '../kit/fields';

const section = z.object({ heading: z.string().nullable(), lines: z.array(z.string()) });
export type LegalSection = z.output<typeof section>;

export const getLegalPages = endpoint({
  name: 'legal.get',
  title: '特定商取引法に基づく表記とプライバシーポリシーを表示',
  method: 'GET',
  path: '/api/legal',
  who: 'public',
  /** Any company's may be read by anyone, so this is no `field.ref`. Without it, the installation's first. */
  input: z.object({ company: field.optional(field.integer(1, 2_000_000_000)) }),
  output: record(
    z.object({
      company_id: z.int(),
      operator: z.string(),
      commerce: z.array(section),
      privacy: z.array(section),
    }),
  ),
});
