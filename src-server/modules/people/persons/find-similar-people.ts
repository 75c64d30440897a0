import * as api from '@shared/api/people/persons';
import { searchKey } from '@shared/japanese/text';
import { implement } from '@server/core/use-case';
import { describePerson } from './person';
import { nameContains } from '@server/core/person-keys';

const SHOWN = 5;

/** The same name, reading or mobile is a likely match, unless the birthdays are known to differ. */
export const findSimilarPeople = implement(
  api.findSimilarPeople,
  async (ctx, { name, kana, birthday, mobile }) => {
    const [nameKey, kanaKey] = [searchKey(name ?? ''), searchKey(kana ?? '')];
    const found = await ctx
      .from('people')
      .selectAll()
      .where((eb) =>
        eb.or([
          // The first half is what uses the index.
          eb.and([nameContains(name ?? ''), eb('name_key', '=', nameKey)]),
          ...(kana === null ? [] : [eb('kana_key', '=', kanaKey)]),
          ...(mobile === null ? [] : [eb('mobile', '=', mobile)]),
        ]),
      )
      .$if(birthday !== null, (query) =>
        query.where((eb) => eb('birthday', 'is', null).or('birthday', '=', birthday)),
      )
      .orderBy((eb) => eb('birthday', 'is', null))
      .orderBy('id', 'desc')
      .limit(SHOWN)
      .execute();

    return {
      data: found.map((person) => {
        const alike = {
          氏名: person.name_key === nameKey,
          フリガナ: kana !== null && person.kana_key === kanaKey,
          生年月日: birthday !== null && person.birthday === birthday,
          携帯番号: mobile !== null && person.mobile === mobile,
        };
        return {
          ...describePerson(person),
          shared: Object.entries(alike).flatMap(([label, same]) => (same ? label : [])),
        };
      }),
    };
  },
);
