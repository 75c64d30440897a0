import { expect, it } from 'vitest';
import { formatEntryCode, parseEntryCode } from './entry-code';

it.each([formatEntryCode('ACE347HJK9'), 'ace347hjk9', ' ａｃｅー３４７－ＨＪＫ９', 'ACE 347　HJK9'])(
  'reads %s',
  (typed) => {
    expect(parseEntryCode(typed)).toEqual({ ok: true, value: 'ACE347HJK9' });
  },
);

it.each([
  ['ACE347HJK', '10文字'],
  ['ACE347HJK99', '10文字'],
  ['さくら中央病院', '10文字'],
  ['ACE347HJK0', '使われていない文字'],
])('refuses %s', (typed, words) => {
  expect(parseEntryCode(typed).error).toContain(words);
});
