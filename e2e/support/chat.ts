import { expect, LOGINS, PASSWORD } from './fixtures';

/** Someone else, in a browser of their own. Close its context when done. */
export async function otherPage(browser, url, role, path, options) {
  const page = await (await browser.newContext(options)).newPage();
  const response = await page.request.post(`${url}/api/login`, {
    data: { ...LOGINS[role], password: PASSWORD },
  });
  expect(response.status()).toBe(200);
  await page.goto(url + path);
  return page;
}

export const messageBox = (page) => page.getByRole('textbox', { name: 'メッセージ' });
export const bodiesOf = (page) => page.getByRole('log').locator('article > p');

export async function say(page, text) {
  await messageBox(page).fill(text);
  await page.getByRole('button', { name: '送信', exact: true }).click();
}
