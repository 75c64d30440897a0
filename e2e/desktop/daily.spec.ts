import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { logIn } from '@shared/api/office/access';
import { openOwnThread, sendMessage } from '@shared/api/messages/chat';
import { clientOf } from '../../src-server/testing/client';
import { bodiesOf, messageBox } from '../support/chat';
import { LOGINS, PASSWORD } from '../support/fixtures';
import { heading } from '../support/page-parts';
import { expect, needsLinux, test } from './app';
import { answerDialog, button, discardEdits, keepEdits, signIn } from './steps';

const PRICES =
  '施設コード,施設名,メニューコード,メニュー名,区分,料金種別,単価,税区分,適用開始日\nZ9,青葉病院,Z9,Zセット,基本,日額,500,標準,2099/1/1';

test('with no keyring it says so, and still saves, uploads, copies, notifies and guards edits', async ({
  session,
  demo,
  desktop,
}) => {
  needsLinux('dunst', 'dunstctl', 'xclip');
  const { xdotool, home } = session;
  const notices = session.start('dunst', '-print');
  await session.untilOnBus('org.freedesktop.Notifications');
  const page = await desktop.start({ server: demo.url });
  await expect(page.getByRole('note')).toContainText('ログインを記憶できません');
  await signIn(page, 10);
  const isInFront = async () => (await session.activeTitle()) !== '';
  async function minimise() {
    await xdotool('getactivewindow', 'windowminimize');
    await expect
      .poll(() => desktop.app.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0].isMinimized()))
      .toBe(true);
  }

  await test.step('a CSV is saved through the native dialog, under its Japanese name', async () => {
    await page.getByRole('link', { name: '契約一覧' }).click();
    await button(page, 'CSV').click();
    await answerDialog(session, '名前を付けて保存', 'alt+s');
    const saved = () => readdirSync(home).filter((name) => name.endsWith('.csv'));
    await expect.poll(saved).toEqual([expect.stringMatching(/^契約_/)]);
    await expect.poll(() => readFileSync(join(home, saved()[0]), 'utf8')).toContain('佐藤 花子');
  });

  await test.step('a file on disk is uploaded', async () => {
    const path = join(home, '料金.csv');
    writeFileSync(path, PRICES);
    await page.getByRole('link', { name: 'ファイル取込' }).click();
    await page.locator('input[type=file]').setInputFiles(path);
    await button(page, '取り込む').click();
    await expect(page.getByText(/新規 1行.*取り込みました/)).toBeVisible();
  });

  await test.step('a token reaches the system clipboard', async () => {
    await page.getByRole('link', { name: 'APIトークン' }).click();
    await button(page, 'トークンを発行').click();
    await page.getByRole('dialog').getByRole('textbox').first().fill('会計システム');
    await button(page, '発行する').click();
    await button(page, 'コピー').click();
    await expect(page.getByText('コピーしました')).toBeVisible();
    const token = await page.getByRole('textbox', { name: '発行したトークン' }).inputValue();
    expect(await session.run('xclip', '-out', '-selection', 'clipboard')).toBe(token);
  });

  await test.step('a second instance ends, and brings the first forward', async () => {
    await minimise();
    const second = session.start(...desktop.command, { env: desktop.env() });
    expect((await second.exited)[0]).toBe(0);
    await expect.poll(isInFront).toBe(true);
  });

  const family = clientOf(demo.url);
  await family.call(logIn, { ...LOGINS[40], password: PASSWORD });
  const { id } = await family.data(openOwnThread, { with: 'office', contract_id: 1 });

  await test.step('a message notifies a minimised window, and a click on that brings it back', async () => {
    await desktop.open('/contracts/1');
    await expect(page.getByRole('link', { name: 'チャット（未読1件）' })).toBeVisible();
    // The import ended in front of the person, so it was not announced.
    expect(notices.output).toBe('');
    await minimise();
    await family.call(sendMessage, { id, key: 'first', body: '母の件で伺います' });
    await expect.poll(() => notices.output).toMatch(/新しいメッセージ.*未読のチャットが2件あります。/s);
    await session.run('dunstctl', 'action');
    await expect.poll(isInFront).toBe(true);
  });

  await test.step('an open thread is live', async () => {
    await page.getByRole('link', { name: '契約者チャット' }).click();
    await expect(bodiesOf(page).last()).toHaveText('母の件で伺います');
    await family.call(sendMessage, { id, key: 'second', body: '明日伺います' });
    await expect(bodiesOf(page).last()).toHaveText('明日伺います');
  });

  await test.step('reloading, closing and quitting ask before they lose what was typed', async () => {
    await messageBox(page).click();
    for (const [index, keys] of ['F5', 'alt+F4', 'ctrl+q'].entries()) {
      await expect.poll(desktop.isFocused).toBe(true);
      await xdotool('type', 'a');
      await expect(messageBox(page)).toHaveValue('a'.repeat(index + 1));
      await xdotool('key', keys);
      await keepEdits(session);
    }
    await expect(messageBox(page)).toHaveValue('aaa');
    const title = await heading(page).textContent();
    await xdotool('key', 'ctrl+r');
    await discardEdits(session);
    await expect(messageBox(page)).toHaveValue('');
    await expect(heading(page)).toHaveText(title);

    await messageBox(page).pressSequentially('b');
    const closed = desktop.app.waitForEvent('close');
    await xdotool('key', 'alt+F4');
    await discardEdits(session);
    await closed;
  });
});
