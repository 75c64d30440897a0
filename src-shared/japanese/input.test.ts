import { describe, expect, it } from 'vitest';
import { addMonths, countDays, dateInJapan, datesOf, dayInMonth } from './calendar';
import { formatWareki, nearestDate, parseDate, parseMonth } from './dates';
import { formatInstant } from './format';
import { accessKeyOf, belongsToIme } from './keys';
import {
  parseFixedDigits,
  parseInteger,
  parseMobile,
  parseOneTimeCode,
  parsePhone,
  parsePostalCode,
  parseRegistrationNumber,
  parseYen,
} from './numbers';
import { formatPhone } from './phone';
import { parseCode, parseKana, parseText, searchKey } from './text';

const bankCode = (text) => parseFixedDigits(text, 4);
const accountNumber = (text) => parseFixedDigits(text, 7);

describe('input as people give it', () => {
  it.each([
    ['０９０－１２３４ー５６７８', parseMobile, '09012345678'],
    ['+81 90-1234-5678', parseMobile, '09012345678'],
    ['03(1234)5678', parsePhone, '0312345678'],
    ['０４２９１７', parseOneTimeCode, '042917'],
    ['〒060−0001', parsePostalCode, '0600001'],
    ['1,320', parseYen, 1320],
    ['¥1,320', parseYen, 1320],
    ['￥1,320-', parseYen, 1320],
    ['\\1,320', parseYen, 1320],
    ['１３２０円', parseYen, 1320],
    ['△1,320', parseYen, -1320],
    ['(¥1,320)', parseYen, -1320],
    ['¥-1,320', parseYen, -1320],
    ['2026/10/5', parseDate, '2026-10-05'],
    ['2026.10.05', parseDate, '2026-10-05'],
    ['20261005', parseDate, '2026-10-05'],
    ['2026年10月5日（月）', parseDate, '2026-10-05'],
    ['2026/10/05 0:00', parseDate, '2026-10-05'],
    ['令和8年10月5日', parseDate, '2026-10-05'],
    ['R8.10.5', parseDate, '2026-10-05'],
    ['令和元年5月1日', parseDate, '2019-05-01'],
    ['昭和15年3月5日', parseDate, '1940-03-05'],
    ['s15.3.5', parseDate, '1940-03-05'],
    ['S150305', parseDate, '1940-03-05'],
    ['１９４００３０５', parseDate, '1940-03-05'],
    ['2026年10月', parseMonth, '2026-10'],
    ['202610', parseMonth, '2026-10'],
    ['ごとう', parseKana, 'ゴトウ'],
    ['ｺﾞﾄｳ　ﾒｱﾘｰ', parseKana, 'ゴトウ メアリー'],
    ['こ゛とう', parseKana, 'ゴトウ'],
    ['Ｋー００１', parseCode, 'K-001'],
    ['シーツ1', parseCode, 'シーツ1'],
    [' 髙﨑 𠮷田 第Ⅲ病棟① ', parseText, '髙﨑 𠮷田 第Ⅲ病棟①'],
    ['ｔ7-1234-5678-9012', parseRegistrationNumber, 'T7123456789012'],
  ])('reads %s', (text, parse, value) => {
    expect(parse(text)).toEqual({ ok: true, value });
  });

  it.each([
    ['5', bankCode, '0005'],
    ['12345', accountNumber, '0012345'],
    ['600001', parsePostalCode, '0600001'],
    ['9012345678', parseMobile, '09012345678'],
  ])('puts back the zeros that Excel dropped from %s, and says so', (text, parse, value) => {
    expect(parse(text)).toEqual({ ok: true, value, notice: expect.stringContaining(value) });
  });

  it.each([
    ['1.5e+03', parsePostalCode, '7桁'],
    ['100-001', parsePostalCode, '7桁'],
    ['1.5', parseInteger, '整数'],
    ['1,5', parseInteger, '整数'],
    ['1.000', parseYen, '1円単位'],
    ['1320-', parseYen, '1円単位'],
    ['10/5/26', parseDate, '何年なのか'],
    ['10/5/2026', parseDate, '順序'],
    ['2026/2/30', parseDate, '存在しない'],
    ['昭和70年1月1日', parseDate, '昭和に70年はありません'],
    ['2026-10-04T15:00:00Z', parseDate, '読めません'],
    ['2026-13', parseMonth, '年月'],
    ['0312345678', parseMobile, '携帯番号'],
    ['後藤', parseKana, 'カタカナ'],
    ['a\0b', parseText, '制御文字'],
    ['T1234567890123', parseRegistrationNumber, '検査用数字'],
  ])('refuses %j and names the cause', (text, parse, cause) => {
    expect(parse(text)).toEqual({ ok: false, error: expect.stringContaining(cause) });
  });

  it.each([
    ['佐藤 花子', '佐藤花子'],
    ['佐藤 花子', '佐藤　花子'],
    ['サトウ', 'さとう'],
    ['サトウ', 'ｻﾄｳ'],
    ['髙橋', '高橋'],
    ['𠮷田', '吉田'],
    ['渡邉\u{E0101}', '渡辺'],
  ])('finds %s as %s', (stored, typed) => {
    expect(searchKey(typed)).toBe(searchKey(stored));
  });

  it('leaves the Enter that confirms a conversion to the IME', () => {
    expect(belongsToIme({ isComposing: true, keyCode: 13 })).toBe(true);
    expect(belongsToIme({ isComposing: false, keyCode: 229 })).toBe(true);
    expect(belongsToIme({ isComposing: false, keyCode: 13 })).toBe(false);
  });

  it('reads an access key from its position, and not from AltGr', () => {
    expect(accessKeyOf({ code: 'KeyZ', altKey: true, ctrlKey: false, metaKey: false })).toBe('z');
    expect(accessKeyOf({ code: 'KeyZ', altKey: true, ctrlKey: true, metaKey: false })).toBeNull();
  });
});

describe('the calendar in Japan', () => {
  it('turns at midnight in Japan', () => {
    expect(dateInJapan(new Date('2027-03-31T14:59:59Z'))).toBe('2027-03-31');
    expect(formatInstant('2027-03-31T15:30:00Z')).toBe('2027/04/01 00:30');
  });

  it('takes a date with no year as the nearest', () => {
    const typed = ['12/28', '１月３日', '2/30', '2026/1/3'];
    expect(typed.map((text) => nearestDate(text, '2026-12-25'))).toEqual([
      '2026-12-28',
      '2027-01-03',
      null,
      null,
    ]);
  });

  it('knows short months and leap years', () => {
    expect(dayInMonth('2027-02', 31)).toBe('2027-02-28');
    expect(datesOf('2028-02')).toHaveLength(29);
    expect(addMonths('2027-01', -1)).toBe('2026-12');
    expect(countDays('2026-10-31', '2026-11-01')).toBe(2);
  });

  it('writes eras and telephone numbers', () => {
    expect(['1989-01-07', '1989-01-08'].map(formatWareki)).toEqual(['昭和64年1月7日', '平成元年1月8日']);
    expect(['09012345678', '0120123456', '0263123456'].map(formatPhone)).toEqual([
      '090-1234-5678',
      '0120-123-456',
      '0263-12-3456',
    ]);
  });
});
