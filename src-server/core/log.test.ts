import { expect, it } from 'vitest';
import { describeFault } from './log';

it.each([
  ['invalid input syntax for type integer: "山田 花子"', 'invalid input syntax for type integer: *'],
  [
    'violates unique constraint "people_company_id_code_key"',
    'violates unique constraint "people_company_id_code_key"',
  ],
  ['550 no such user hanako@example.test', '550 no such user *'],
  ['佐藤 has no line at 090-1234-5678\n  at 札幌', '* has no line at **  at *'],
])('keeps what may be personal out of a logged fault: %s', (message, logged) => {
  const fault = describeFault(
    Object.assign(new Error(message), { code: '22P02', detail: 'Key (name)=(山田)' }),
  );
  expect(fault).toEqual({
    type: 'Error',
    code: '22P02',
    message: logged,
    stack: expect.stringContaining('log.test.ts'),
  });
  expect(fault.stack).not.toMatch(/山田|札幌|hanako/);
});
