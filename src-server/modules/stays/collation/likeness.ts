// Why two records look like one person, and why they may not be. `match_keys_of` in the database finds the pairs.
import type { Person } from '@shared/api/people/persons';
import { Gender } from '@shared/enums/people';
import { searchKey, withLargeKana } from '@shared/japanese/text';

const same = <T>(a: T | null, b: T | null): boolean => a !== null && a === b;
const differ = <T>(a: T | null, b: T | null): boolean => a !== null && b !== null && a !== b;

const spelling = ({ name }: Person): string => name.replace(/\s/g, '');
const reading = ({ kana }: Person): string | null => kana && withLargeKana(searchKey(kana));
const givenName = ({ kana }: Person): string | null => / (.+)$/.exec(kana ?? '')?.[1] ?? null;
const gender = (person: Person): Gender | null => (person.gender === Gender.unstated ? null : person.gender);

function holding(statements: Record<string, boolean>): string[] {
  return Object.entries(statements).flatMap(([words, holds]) => (holds ? words : []));
}

export function reasonsFor(a: Person, b: Person): string[] {
  const sameName = searchKey(a.name) === searchKey(b.name);
  const sameReading = same(reading(a), reading(b));
  return holding({
    氏名: sameName && spelling(a) === spelling(b),
    '氏名（字体違い）': sameName && spelling(a) !== spelling(b),
    フリガナ: sameReading,
    '名（姓は別）': !sameName && !sameReading && same(givenName(a), givenName(b)),
    生年月日: same(a.birthday, b.birthday),
    電話番号: [a.phone, a.mobile].some((number) => same(number, b.phone) || same(number, b.mobile)),
    郵便番号: same(a.postal_code, b.postal_code),
  });
}

export function doubtsAbout(a: Person, b: Person): string[] {
  return holding({
    '氏名もフリガナも違います。': searchKey(a.name) !== searchKey(b.name) && !same(reading(a), reading(b)),
    '生年月日が違います。': differ(a.birthday, b.birthday),
    '性別が違います。': differ(gender(a), gender(b)),
  });
}
