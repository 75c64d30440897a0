import pg from 'pg';
import { freePort } from '../src-server/testing/postgres-cluster';
import { bodiesOf, otherPage, say } from './support/chat';
import { hasServer, officeDatabase } from './support/databases';
import { expect, LOGINS, PASSWORD, test } from './support/fixtures';
import { button } from './support/page-parts';
import { PHONE } from './support/phone';

async function query(url, text, values) {
  const client = new pg.Client(url);
  await client.connect();
  return (await client.query(text, values).finally(() => client.end())).rows;
}

/** A company, its owner, and a family that shares the owner's password. */
async function newCompany() {
  const { DATABASE_URL } = await officeDatabase();
  await query(
    DATABASE_URL,
    `with person as (
      insert into people (company_id, code, name, name_key, kana_key) values (1, 'P1', '佐藤 一郎', '佐藤一郎', 'さとう') returning *)
    insert into accounts (company_id, role, name, login, person_id, password_hash)
    select 1, 40, person.name, $1, person.id, password_hash from person, accounts`,
    [LOGINS[40].login],
  );
  return DATABASE_URL;
}

test('a conversation across two servers loses, doubles and reorders nothing when one is killed', async ({
  page,
  browser,
  servers,
}) => {
  test.skip(!hasServer, 'PostgreSQL is not installed');
  const DATABASE_URL = await newCompany();
  const serve = (PORT) => servers({ DATABASE_URL, PORT }, { built: true });
  const port = String(await freePort());
  const [first, second] = [await serve(port), await serve('0')];

  const family = await otherPage(browser, first.url, 40, '/users/chat', { viewport: PHONE });
  await page.request.post(`${second.url}/api/login`, { data: { ...LOGINS[10], password: PASSWORD } });
  await page.goto(`${second.url}/companychat/show`);
  const stored = async () =>
    (await query(DATABASE_URL, 'select body from chat_messages order by number')).map(({ body }) => body);
  async function expectBothToShow(count) {
    await expect.poll(async () => (await stored()).length).toBe(count);
    for (const each of [page, family]) await expect(bodiesOf(each)).toHaveText(await stored());
  }
  async function sayAll(who, name, numbers) {
    for (const number of numbers) await say(who, `${name}${number}`);
  }

  await say(family, '家族1');
  await button(page, /佐藤 一郎/).click();
  await say(page, '本社1');
  await expectBothToShow(2);

  // The family's server dies while both are typing.
  await Promise.all([
    sayAll(family, '家族', [2, 3, 4]).then(() => first.stop('SIGKILL')),
    sayAll(page, '本社', [2, 3, 4]),
  ]);
  await sayAll(family, '家族', [5, 6]);
  await sayAll(page, '本社', [5, 6]);
  await expect(button(family, '再送する')).toBeVisible();
  await expect(family.getByRole('log')).not.toContainText('本社6');

  await serve(port);
  // With no reload and no tap.
  await expect(family.getByRole('log')).toContainText('本社6');
  // Unless the message in flight at the kill turned out to be stored, which lets the rest follow by themselves.
  await expect(async () => {
    if (await button(family, '再送する').isVisible())
      await button(family, '再送する').click({ timeout: 1_000 });
    expect(await stored()).toContain('家族6');
  }).toPass();
  await Promise.all([sayAll(family, '家族', [7, 8]), sayAll(page, '本社', [7, 8])]);

  await expectBothToShow(16);
  for (const name of ['家族', '本社'])
    expect((await stored()).filter((body) => body.startsWith(name))).toEqual(
      [1, 2, 3, 4, 5, 6, 7, 8].map((number) => `${name}${number}`),
    );
  await expect(family.getByRole('article').filter({ hasText: '既読' })).toHaveCount(8);
  await family.context().close();
});
