import { expect, expectAccessible } from './fixtures';
import { button } from './page-parts';

export const PHONE = { width: 360, height: 740 };

/** Runs in the page. Lists text under 16 px, targets under 44 px, and sideways scrolling at up to twice the text size. */
export function faultsForFamilies() {
  const root = document.documentElement;
  const shown = [...document.querySelectorAll('#root *')].filter((element) =>
    element.checkVisibility({ opacityProperty: true }),
  );
  // An iPhone zooms in on a field whose text is smaller, and stays zoomed.
  const hasText = (element) =>
    element.matches('input, select, textarea') ||
    [...element.childNodes].some((node) => node.nodeType === Node.TEXT_NODE);
  const found = [
    ...shown.filter((element) => hasText(element) && parseFloat(getComputedStyle(element).fontSize) < 16),
    ...shown.filter((element) => element.matches('a, button, input, select') && element.offsetHeight < 44),
  ].map((element) => element.outerHTML);

  for (const size of ['200%', '']) {
    root.style.fontSize = size;
    if (root.scrollWidth > root.clientWidth) found.push(`scrolls sideways at ${size || '100%'}`);
  }
  return found;
}

export async function expectFitForFamilies(page) {
  await expectAccessible(page);
  expect(await page.evaluate(faultsForFamilies)).toEqual([]);
}

/** The newest SMS that the demo would have sent to a number. */
export async function smsTo(page, demo, mobile) {
  const { data } = await (await page.request.get(`${demo.url}/api/outbox`)).json();
  return data.find(({ recipient }) => recipient === mobile).body;
}

export async function typeCode(page, demo, mobile) {
  const input = page.getByLabel('確認コード', { exact: true });
  await input.waitFor();
  await input.fill(/#(\d{6})$/.exec(await smsTo(page, demo, mobile))[1]);
  await button(page, '確認する').click();
}

export async function typeBirthday(group, era, ...numbers) {
  await group.getByLabel('元号').selectOption(era);
  for (const [index, name] of ['年', '月', '日'].entries())
    await group.getByRole('textbox', { name, exact: true }).fill(String(numbers[index]));
}
