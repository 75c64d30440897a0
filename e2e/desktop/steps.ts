import { ProcessStatus, ServiceState } from '../../src-shared/enums/contracts';
import { demoDatabase } from '../support/databases';
import { expect, LOGINS, PASSWORD } from '../support/fixtures';
import { heading } from '../support/page-parts';

/** By its whole name, since 保存 and ログイン are parts of others. */
export const button = (scope, name) => scope.getByRole('button', { name, exact: true });

export async function chooseServer(page, address) {
  await page.getByLabel('サーバーのアドレス').fill(address);
  await button(page, '確認して接続').click();
}

/** From the desktop's home. */
export async function signIn(page, role) {
  const { type, login } = LOGINS[role];
  await page.getByRole('link', { name: type === 'company' ? '本社ログイン' : '法人ログイン' }).click();
  await page.getByLabel('メールアドレス').fill(login);
  await page.getByLabel('パスワード', { exact: true }).fill(PASSWORD);
  await button(page, 'ログイン').click();
  await expect(heading(page)).toHaveText('ダッシュボード');
}

export async function chooseFromProfile(page, item) {
  await page.getByRole('banner').getByRole('button').last().click();
  await page.getByRole('menuitem', { name: item }).click();
}

/** A contract for which every item of the contract menu is available. */
export function editableContract(page) {
  return page.evaluate(
    async ([running, accepted]) => {
      const read = async (path) => (await (await fetch(path)).json()).data;
      for (const { id, service_state } of await read('/api/contracts?per_page=200')) {
        if (service_state === running) continue;
        const contract = await read(`/api/contracts/${id}`);
        if (contract.can_edit_contractor && contract.process_status === accepted) return id;
      }
    },
    [ServiceState.running, ProcessStatus.accepted],
  );
}

/** As choosing an item of the native menu does. keys.spec.ts works the menu itself. */
export const chooseFromMenu = ({ app }, name) =>
  app.evaluate(({ Menu }, name) => {
    const items = Menu.getApplicationMenu().items.flatMap(({ submenu }) => submenu.items);
    items.find(({ label }) => label === name).click();
  }, name);

/** Presses keys in the native dialog with this title, once it has the keyboard, and waits for it to go. */
export async function answerDialog(session, title, ...keys) {
  await expect.poll(session.activeTitle).toBe(title);
  await session.xdotool('key', ...keys);
  await expect.poll(session.activeTitle).not.toBe(title);
}

/** Enter alone must be the answer that loses nothing. */
export const keepEdits = (session) => answerDialog(session, '確認', 'Return');
export const discardEdits = (session) => answerDialog(session, '確認', 'Tab', 'Return');

/** The demo, which can stop and come back at the same address, also as another release. */
export async function restartableDemo(serve) {
  const database = await demoDatabase();
  let server = await serve(database, { built: true });
  const { url } = server;
  const hook = new URL('../support/other-version.js', import.meta.url);
  return {
    url,
    stop: () => server.stop(),
    async restart(version) {
      await server.stop();
      const release = version && { NODE_OPTIONS: `--import=${hook}`, OTHER_VERSION: version };
      server = await serve({ ...database, PORT: new URL(url).port, ...release }, { built: true });
    },
  };
}
