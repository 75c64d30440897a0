import { expect } from 'vitest';
import { runHiyori } from '../support/hiyori';

export const INIT = [
  'init',
  '--company',
  'ひより商事',
  '--email',
  'owner@example.test',
  '--registration-number',
  'T7123456789012',
];

export function environmentOf({ url = '', folder = '' }) {
  return { DATABASE_URL: url, HIYORI_DATA_DIR: folder, HIYORI_ADMIN_PASSWORD: 'a-test-password' };
}

/** Runs a command that must be refused in good order, and gives what it said. */
export async function refusalOf(args, env) {
  const { code, stdout, stderr } = await runHiyori(args, env);
  expect({ code, stdout }).toEqual({ code: 1, stdout: '' });
  expect(stderr).not.toMatch(/^\s+at |処理を完了できませんでした/m);
  return stderr;
}
