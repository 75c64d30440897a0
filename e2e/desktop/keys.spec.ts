// Keys go through the window system here, since only that shows what the menu bar and the IME do with them.
import { expectAccessible } from '../support/fixtures';
import { heading } from '../support/page-parts';
import { expect, needsLinux, test } from './app';
import { MOZC_PROGRAMS, startMozc } from './mozc';
import { editableContract, signIn } from './steps';

const DIALOGS = { a: '利用者情報編集', w: '契約者情報編集', r: '契約編集', g: '契約者変更' };

const ORDERS = {
  'the letter let go first': (key) => ['keydown', 'alt', 'keydown', key, 'keyup', key, 'keyup', 'alt'],
  'Alt let go first': (key) => ['keydown', 'alt', 'keydown', key, 'keyup', 'alt', 'keyup', key],
};

/** From a contract's page and back to it. After each key the page must still have the keyboard. */
async function workAccessKeys(page, { xdotool }, order) {
  async function press(key) {
    await page.evaluate(() => {
      window.released = [];
      onkeyup = ({ code }) => window.released.push(code);
    });
    await xdotool(...order(key));
  }
  async function expectKeyboard() {
    await xdotool('key', 'Pause');
    await expect.poll(() => page.evaluate(() => window.released)).toContain('Pause');
  }
  const settled = async () => {
    await expect(page.getByRole('link', { name: '契約追加', includeHidden: true })).toBeVisible();
    await expect(page.getByRole('progressbar', { includeHidden: true })).toHaveCount(0);
  };
  const search = page.getByPlaceholder('Alt+S');
  const contractPage = page.url();

  for (const [key, name] of Object.entries(DIALOGS)) {
    await settled();
    // An IME sees keys only while a field has the focus.
    await search.focus();
    await press(key);
    await expect(page.getByRole('dialog', { name }).and(page.locator(':focus-within'))).toBeVisible();
    await settled();
    // Inside a dialog an access key does nothing, and the field keeps the keyboard.
    const field = await page.getByRole('dialog').locator('input:enabled:visible').first().elementHandle();
    await field.focus();
    for (const other of ['s', 'z']) {
      await press(other);
      await expectKeyboard();
      expect(await field.evaluate((each) => each === document.activeElement)).toBe(true);
    }
    await xdotool('key', 'Escape');
    await expect(page.getByRole('dialog')).toBeHidden();
  }
  await search.focus();
  await press('m');
  await expect(page.getByRole('link', { name: '契約詳細' })).toBeFocused();
  await expectKeyboard();
  await press('t');
  await expect(heading(page)).toHaveText('契約登録');
  await expectKeyboard();
  // With the focus in a form, whose own handling of the IME must let the key through.
  await page.getByLabel('部屋').focus();
  await press('z');
  await expect(heading(page)).toHaveText('契約一覧');
  await expectKeyboard();
  await press('s');
  await expect(search).toBeFocused();
  await expectKeyboard();
  await press('1');
  await expect(heading(page)).toHaveText('ダッシュボード');
  await expectKeyboard();
  await expect(search).toHaveValue('');

  await page.evaluate((url) => {
    history.pushState(null, '', url);
    dispatchEvent(new PopStateEvent('popstate'));
  }, contractPage);
}

test('access keys, the menu and Japanese typing work from a real keyboard', async ({
  session,
  demo,
  desktop,
}) => {
  needsLinux(...MOZC_PROGRAMS);
  const { xdotool } = session;
  const mozc = await startMozc(session);
  const page = await desktop.start({ server: demo.url });
  await signIn(page, 10);
  await desktop.open(`/contracts/${await editableContract(page)}`);

  for (const [name, order] of Object.entries(ORDERS))
    await test.step(`IME off, ${name}`, () => workAccessKeys(page, session, order));

  await test.step('F1 lists every access key', async () => {
    await expect(page.getByRole('link', { name: '契約追加' })).toBeVisible();
    const keys = await page
      .locator('[accesskey]')
      .evaluateAll((all) => all.map(({ accessKey }) => accessKey));
    await xdotool('key', 'F1');
    const list = page.getByRole('dialog', { name: 'ショートカット一覧' });
    await expect(list).toContainText('再読み込み');
    expect((await list.getByText(/^Alt\+.$/).allTextContents()).sort()).toEqual(
      keys.map((key) => `Alt+${key.toUpperCase()}`).sort(),
    );
    await expectAccessible(page);
    await xdotool('key', 'Escape');
    await expect(list).toBeHidden();
  });

  await page.getByPlaceholder('Alt+S').focus();
  await mozc.switchOn();
  for (const [name, order] of Object.entries(ORDERS))
    await test.step(`Mozc on, ${name}`, () => workAccessKeys(page, session, order));

  await test.step('a name and its reading are converted, and only a further Enter saves', async () => {
    const saves = [];
    page.on('request', (request) => request.method() === 'PUT' && saves.push(request.postDataJSON()));
    const dialog = page.getByRole('dialog', { name: '利用者情報編集' });
    const [name, kana] = [dialog.getByLabel('氏名'), dialog.getByLabel('フリガナ')];
    async function convert(field, romaji, reading, key, converted) {
      await xdotool('type', romaji);
      await expect(field).toHaveValue(reading);
      await xdotool('key', key);
      await expect(field).toHaveValue(converted);
    }

    await page.getByRole('link', { name: '利用者情報編集' }).click();
    await expect(name).toBeFocused();
    await xdotool('key', 'ctrl+a', 'BackSpace');
    await convert(name, 'yamada', 'やまだ', 'space', '山田');
    await xdotool('key', 'Return');
    // Escape takes back the conversion and then the letters, and leaves the dialog open.
    await convert(name, 'jirou', '山田じろう', 'F7', '山田ジロウ');
    await xdotool('key', 'Escape', 'Escape');
    await expect(name).toHaveValue('山田');
    await convert(name, 'tarou', '山田たろう', 'space', '山田太郎');
    await xdotool('key', 'Return', 'Tab');
    await expect(kana).toBeFocused();
    await convert(kana, 'yamadatarou', 'やまだたろう', 'F7', 'ヤマダタロウ');
    await xdotool('key', 'Return', 'shift+Tab');
    await expect(name).toBeFocused();
    expect(saves).toEqual([]);

    await xdotool('key', 'Return');
    await expect(heading(page)).toHaveText('山田太郎');
    expect(saves).toMatchObject([{ name: '山田太郎', kana: 'ヤマダタロウ' }]);
  });

  await test.step('Alt alone gives the menu bar the keyboard, and Escape gives it back', async () => {
    const pageHasKeyboard = () =>
      desktop.app.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0].webContents.isFocused());
    await page.getByPlaceholder('Alt+S').focus();
    for (const keys of [['Escape'], ['Down', 'Return']]) {
      await xdotool('key', 'alt');
      await expect.poll(pageHasKeyboard).toBe(false);
      await xdotool('key', ...keys);
      await expect.poll(pageHasKeyboard).toBe(true);
    }
    await expect(heading(page)).toHaveText('接続先の設定');
  });
});
