import { addMonths, dateInJapan, datesOf, monthOf } from '@shared/japanese/calendar';
import { expect } from './fixtures';
import { button, section } from './page-parts';

/** The server runs on the real clock, so tests count their dates from it. */
export function monthsAgo(count) {
  const month = addMonths(monthOf(dateInJapan(new Date())), -count);
  const [year, number] = month.split('-').map(Number);
  return {
    month,
    number,
    name: `${year}年${number}月`,
    length: datesOf(month).length,
    day: (day) => `${year}/${number}/${day}`,
  };
}

export const yen = (amount) => `${amount.toLocaleString('en')}円`;

export function contractPage(page) {
  const calendar = section(page, '料金カレンダー');
  const dialog = page.getByRole('dialog');
  const day = (number) => calendar.getByRole('button', { name: new RegExp(`^\\d+月${number}日（`) });
  return {
    calendar,
    dialog,
    day,
    panel: section(page, '選択した日'),
    effect: dialog.getByRole('region', { name: '変更の内容' }),
    async fromDay(number, action) {
      await day(number).click();
      await button(calendar, action).click();
    },
    async save(action = '保存') {
      await dialog.getByRole('textbox', { name: /^理由/ }).fill('病棟からの連絡');
      await dialog.getByRole('button', { name: action, exact: true }).click();
      await expect(dialog).toBeHidden();
    },
  };
}
