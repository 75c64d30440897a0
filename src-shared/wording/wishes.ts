// A family's request in one plain sentence, the same before it is sent and afterwards.
import type { Change } from '../api/stays/changes';
import { formatDayWithWeekday } from '../japanese/format';

export interface WishNames {
  menu: (id: number) => string;
  spec: (id: number | null) => string | null;
  ward: (id: number | null) => string | null;
  detail: (id: number) => string | undefined;
}

export function goodsName(menu: string, spec: string | null, quantity: number): string {
  const particulars = [spec && `サイズ${spec}`, quantity !== 1 && `数量${quantity}`]
    .filter(Boolean)
    .join('・');
  return particulars ? `${menu}（${particulars}）` : menu;
}

export function describeWish(change: Change, names: WishNames): string {
  if (change.kind === 'add_detail' || change.kind === 'change_plan') {
    const goods = goodsName(names.menu(change.menu_id), names.spec(change.spec_id), change.quantity);
    return `${formatDayWithWeekday(change.start_on)}から「${goods}」${change.kind === 'add_detail' ? 'を追加' : 'に変更'}`;
  }
  if (change.kind === 'move') {
    const place = [names.ward(change.ward_id), change.room].filter(Boolean).join(' ');
    return `${formatDayWithWeekday(change.start_on)}から「${place}」へ移動`;
  }
  if (change.kind === 'end_detail')
    return `${formatDayWithWeekday(change.end_on)}で「${names.detail(change.detail_id) ?? 'サービス'}」を終了`;
  if (change.kind === 'cancel_contract') return 'ご利用開始前の取りやめ';
  return change.kind === 'end'
    ? `${formatDayWithWeekday(change.end_on)}ですべてのご利用を終了`
    : 'ご契約の変更';
}
