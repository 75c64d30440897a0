import { expect, expectAccessible, test } from './support/fixtures';
import { bodiesOf, messageBox, otherPage, say } from './support/chat';
import { button, heading, section } from './support/page-parts';
import { expectFitForFamilies, PHONE } from './support/phone';

const MARKUP = '<img src=x onerror="document.title=1"><b>太字</b> &amp;';

test('a son, head office and a nurse talk, with no overlay and nothing sent by accident', async ({
  page,
  demo,
  browser,
}) => {
  await page.addInitScript(() => {
    window.notified = [];
    window.Notification = function (title, { body }) {
      window.notified.push(`${title} ${body}`);
    };
    window.Notification.permission = 'granted';
  });
  const phone = await otherPage(browser, demo.url, 40, '/users/', {
    viewport: PHONE,
    hasTouch: true,
    isMobile: true,
  });
  await expect(phone.getByRole('contentinfo').getByRole('link', { name: 'チャット 未読1件' })).toBeVisible();
  await expectFitForFamilies(phone);
  await phone.getByRole('link', { name: '新しいメッセージがあります' }).click();
  await expect(section(phone, '新しく問い合わせる')).toContainText('佐藤 正治 様');
  await expectFitForFamilies(phone);
  await phone.getByRole('link', { name: 'お問い合わせありがとうございます' }).click();
  await expect(
    phone.getByRole('contentinfo').getByRole('link', { name: 'チャット', exact: true }),
  ).toBeVisible();

  await test.step('a message notifies a window that is out of sight', async () => {
    await demo.openAs(10, '/contracts/1');
    await expect(page.getByRole('link', { name: 'チャット（未読1件）' })).toBeVisible();
    await page.evaluate(() => Object.defineProperty(document, 'hidden', { value: true, configurable: true }));
    await say(phone, MARKUP);
    await expect
      .poll(() => page.evaluate(() => window.notified))
      .toEqual(['新しいメッセージ 未読のチャットが2件あります。']);
    await page.evaluate(() => delete document.hidden);
  });

  await page.getByRole('link', { name: '契約者チャット' }).click();
  await expect(page).toHaveURL(/companychat\/show\?user_id=\d+&type_from=contractor&contract_id=1$/);
  await expect(bodiesOf(page).last()).toHaveText(MARKUP);
  await expect(page.getByRole('main').locator('img, b')).toHaveCount(0);
  await expect(section(page, '契約の概要')).toContainText('C000001');
  await expect(phone.getByRole('article').last()).toContainText('既読');
  await expectAccessible(page);
  await page.evaluate(() => {
    const covered = () => (window.covered ||= document.querySelector('[role=progressbar]') !== null);
    new MutationObserver(covered).observe(document.body, { childList: true, subtree: true });
  });

  await test.step('the Enter that confirms a conversion does not send, nor does Shift+Enter', async () => {
    const ime = await page.context().newCDPSession(page);
    await messageBox(page).focus();
    await ime.send('Input.imeSetComposition', { text: 'しょうち', selectionStart: 4, selectionEnd: 4 });
    await ime.send('Input.dispatchKeyEvent', { type: 'rawKeyDown', key: 'Enter', windowsVirtualKeyCode: 13 });
    await ime.send('Input.insertText', { text: '承知' });
    // Safari's comes after the composition has ended.
    await messageBox(page).dispatchEvent('keydown', { key: 'Enter', keyCode: 229 });
    await page.keyboard.press('Shift+Enter');
    await page.keyboard.insertText('しました');
    await expect(messageBox(page)).toHaveValue('承知\nしました');
    await page.keyboard.press('Enter');
    await expect(bodiesOf(phone).last()).toHaveText('承知\nしました');
  });

  await test.step('a failed send is kept and retried, and one whose answer is lost is not doubled', async () => {
    const sending = (url) => url.pathname.endsWith('/messages') && url.search === '';
    await phone.route(sending, (route) => route.abort());
    await say(phone, '電波が悪いです');
    await expect(phone.getByRole('log')).toContainText('送信できませんでした');
    await expectFitForFamilies(phone);
    await phone.getByRole('link', { name: 'チャットの一覧' }).click();
    const line = phone.getByRole('link', { name: '送信できていないメッセージがあります' });
    await expect(line).toBeVisible();
    await expectFitForFamilies(phone);
    await line.click();
    await phone.unroute(sending);
    await phone.route(sending, (route) => route.fetch().then(() => route.abort()), { times: 1 });
    await button(phone, '再送する').click();
    await say(phone, '届きましたか');
    for (const each of [page, phone])
      await expect(bodiesOf(each)).toHaveText([
        /外泊/,
        /出発日/,
        MARKUP,
        /承知/,
        '電波が悪いです',
        '届きましたか',
      ]);
  });

  await test.step('a reply whose read failed comes once the line is back, though the stream never broke', async () => {
    const cut = (url) => url.pathname.startsWith('/api/');
    await phone.route(cut, (route) => route.abort());
    await say(page, '届いています');
    await expect(phone.getByRole('alert')).toHaveText([/^オフラインです/]);
    await expect(button(page, /送信：届いています/)).toBeVisible();
    await phone.unroute(cut);
    await expect(bodiesOf(phone).last()).toHaveText('届いています');
  });

  await test.step('older messages come on scrolling up', async () => {
    const id = new URL(phone.url()).searchParams.get('thread');
    for (let index = 0; index < 50; index++)
      await phone.request.post(`${demo.url}/api/chat/threads/${id}/messages`, {
        headers: { 'X-Requested-With': 'XMLHttpRequest' },
        data: { key: `k${index}`, body: `${index}` },
      });
    await phone.reload();
    await expect(bodiesOf(phone)).toHaveCount(50);
    await expect(bodiesOf(phone).last()).toBeInViewport();
    await phone.getByRole('log').evaluate((log) => log.scrollTo({ top: -log.scrollHeight }));
    await expect(bodiesOf(phone)).toHaveCount(57);
    await expect(bodiesOf(phone).nth(7)).toBeInViewport();
  });

  await page.getByRole('link', { name: '法人とチャット' }).click();
  await expect(bodiesOf(page).first()).toContainText('寝巻');
  await button(page, /法人全体/).click();
  await expect(bodiesOf(page).first()).toContainText('ポスター');
  expect(await page.evaluate(() => window.covered)).toBe(false);

  const tablet = await otherPage(browser, demo.url, 35, '/customerchat/show', {
    viewport: { width: 768, height: 1024 },
    hasTouch: true,
  });
  await expect(heading(tablet)).toHaveText('チャット');
  await expect(tablet.getByRole('list', { name: 'チャットの一覧' }).getByRole('listitem')).toHaveCount(2);
  await button(tablet, '新しいチャット').click();
  await expect(tablet.getByLabel('病棟', { exact: true }).locator('option')).toHaveCount(2);
  await button(tablet, 'チャットを開く').click();
  await say(tablet, 'タオルの在庫が少なくなりました');
  await expect(button(page, /タオルの在庫.*未読1件/)).toBeVisible();
  await button(tablet, '一覧へ戻る').click();
  await button(tablet, /佐藤 一郎/).click();
  await button(tablet, '契約の概要').click();
  await expectAccessible(tablet);

  await button(tablet, '新しいチャット').click();
  await button(tablet, 'チャットを開く').click();
  await say(tablet, '本社だけにお伝えします');
  await expect(button(page, /本社だけにお伝えします/)).toBeVisible();
  for (const each of [phone, tablet]) await each.context().close();
});
