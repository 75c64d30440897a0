import { cpSync } from 'node:fs';
import { expect } from 'vitest';
import { logIn } from '@shared/api/office/access';
import { clientOf } from '../../src-server/testing/client';
import { hasServer, newDatabase, scratchFolder } from '../../src-server/testing/databases';
import { hiyori, runHiyori } from '../support/hiyori';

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

/** A caller of the API, signed in as the account that INIT makes. */
export async function ownerAt(url) {
  const owner = clientOf(url);
  await owner.call(logIn, { type: 'company', login: 'owner@example.test', password: 'a-test-password' });
  return owner;
}

const initialised = {};

/** The settings of a database on which INIT has run. An embedded one is a copy, which is far quicker. */
export async function newOffice(kind = hasServer ? 'server' : 'embedded') {
  async function init() {
    const env = environmentOf(await newDatabase(kind));
    await hiyori(INIT, env);
    return env;
  }
  if (kind === 'server') return init();
  const folder = scratchFolder();
  cpSync((await (initialised.env ??= init())).HIYORI_DATA_DIR, folder, { recursive: true });
  return environmentOf({ folder });
}
