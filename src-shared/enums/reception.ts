import { defineEnum, type ValueOf } from './define';

/** What a clerk does with an application. */
export const Decision = defineEnum({
  take: ['take', '処理中にする'],
  release: ['release', '未処理に戻す'],
  accept: ['accept', '受付'],
  return: ['return', '差戻し'],
  cancel: ['cancel', '取消'],
});
export type Decision = ValueOf<typeof Decision>;

/** How the end of a contract, or of one of its details, stands. */
export const EndState = defineEnum({
  waiting: ['waiting', '確認待ち'],
  confirmed: ['confirmed', '確認済み'],
  open: ['open', '終了日なし'],
});
export type EndState = ValueOf<typeof EndState>;
