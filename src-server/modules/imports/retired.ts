import type { Facility, Menu } from './catalog';
import type { Located, Report } from './report';

/** For a row that adds something. The screens would refuse it, but a file may bring the past, so it only gets a notice. */
export function noteRetired(
  report: Report,
  row: Located & { menu_code: string },
  facility: Facility,
  menu: Menu,
): void {
  const retired = [
    facility.stored?.retired && `施設 ${facility.code} は使用停止中`,
    menu.stored?.retired && `メニュー ${menu.code} は使用停止中`,
    facility.offers.get(menu.code)?.stored?.retired && `メニュー ${menu.code} はこの施設で使用停止中`,
  ].filter(Boolean);
  if (retired.length > 0)
    report.notice(row, 'menu_code', `${retired.join('、')}ですが、この行は取り込みます`);
}
