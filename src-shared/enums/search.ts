import { defineEnum, without, type ValueOf } from './define';

export const SearchSign = defineEnum({
  contains: [1, 'を含む'],
  equals: [2, 'と等しい'],
  differs: [3, 'と異なる'],
  atLeast: [4, '以降'],
  atMost: [5, '以前'],
});
export type SearchSign = ValueOf<typeof SearchSign>;

/** The fields of a contract that the advanced search can test. */
export const SearchUsageItem = defineEnum({
  contractNo: [1, '契約番号'],
  userName: [2, '利用者氏名'],
  contractorName: [3, '契約者氏名'],
  birthday: [4, '利用者の生年月日'],
  ward: [5, '病棟'],
  room: [6, '部屋'],
  menu: [7, 'メニュー'],
  startOn: [8, '開始日'],
  endOn: [9, '終了日'],
});
export type SearchUsageItem = ValueOf<typeof SearchUsageItem>;

/** The fields of a person that the advanced search can test. */
export const SearchPersonItem = defineEnum({
  code: [1, 'コード'],
  fullName: [2, '氏名'],
  kana: [3, 'フリガナ'],
  birthday: [4, '生年月日'],
  phone: [5, '電話番号'],
  postalCode: [6, '郵便番号'],
  address: [7, '住所'],
  customer: [8, '法人名'],
  ward: [9, '病棟'],
  room: [10, '部屋'],
});
export type SearchPersonItem = ValueOf<typeof SearchPersonItem>;

/** Head office looks for someone by facility, and a facility by ward and room. */
export const SearchUserItem = without(SearchPersonItem, SearchPersonItem.ward, SearchPersonItem.room);
export const SearchCustomerUserItem = without(SearchPersonItem, SearchPersonItem.customer);
