import { defineEnum, type ValueOf } from './define';

export const RevisionMethod = defineEnum({
  yen: ['yen', '金額（円）'],
  percent: ['percent', '割合（%）'],
});
export type RevisionMethod = ValueOf<typeof RevisionMethod>;

export const RevisionReach = defineEnum({
  all: ['all', 'すべての法人'],
  chosen: ['chosen', '選んだ法人だけ'],
  except: ['except', '選んだ法人を除く'],
});
export type RevisionReach = ValueOf<typeof RevisionReach>;

export const RoundingStep = defineEnum({
  one: [1, '1円単位'],
  five: [5, '5円単位'],
  ten: [10, '10円単位'],
  hundred: [100, '100円単位'],
});

/** Why a revision leaves one of the chosen prices alone. */
export const Unrevised = defineEnum({
  unpriced: ['unpriced', 'その日より前の単価がありません'],
  scheduled: ['scheduled', 'その日以降の単価が登録済みです'],
  same: ['same', '端数を処理すると、改定になりません'],
});
export type Unrevised = ValueOf<typeof Unrevised>;

export const PriceLetterState = defineEnum({
  toPrint: ['to_print', '印刷待ち'],
  filed: ['filed', 'ファイル作成済み'],
  notified: ['notified', '郵送なし（通知済み）'],
  onHold: ['on_hold', '死亡による保留'],
  noAddress: ['no_address', '住所なし'],
  returned: ['returned', '返送のあった宛先'],
});
export type PriceLetterState = ValueOf<typeof PriceLetterState>;
