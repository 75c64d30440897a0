import { ProcessStatus, ServiceState } from '../../src-shared/enums/contracts';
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

const DIALOGS = { a: '利用者情報編集', w: '契約者情報編集', r: '契約編集', g: '契約者変更' };

/** Starts on a contract's page. `press` takes the letter. */
export async function workAccessKeys(page, press) {
  const contractPage = page.url();
  const settled = async () => {
    await expect(page.getByRole('link', { name: '契約追加' })).toBeVisible();
    await expect(page.getByRole('progressbar', { includeHidden: true })).toHaveCount(0);
  };
  for (const [key, name] of Object.entries(DIALOGS)) {
    await settled();
    await press(key);
    await button(page.getByRole('dialog', { name }), 'キャンセル').click();
    await expect(page.getByRole('dialog')).toBeHidden();
  }
  await press('m');
  await expect(page.getByRole('link', { name: '契約詳細' })).toBeFocused();
  await press('t');
  await expect(heading(page)).toHaveText('契約登録');
  // With the focus in a form, whose own handling of the IME must let the key through.
  await page.getByLabel('部屋').focus();
  await press('z');
  await expect(heading(page)).toHaveText('契約一覧');
  await press('s');
  const search = page.getByPlaceholder('Alt+S');
  await expect(search).toBeFocused();
  await press('1');
  await expect(heading(page)).toHaveText('ダッシュボード');
  await expect(search).toHaveValue('');
  await page.goto(contractPage);
}
