import { getPerson, people, type Person } from '@shared/api/people/persons';
import { formatDate } from '@shared/japanese/format';
import { formatPhone } from '@shared/japanese/phone';
import { call } from '../../platform/api';
import type { PickerSource } from '../../ui/picker';

/** Enough to tell two people of one name apart. */
export function distinguish({ code, kana, birthday, mobile, phone }: Person): string {
  const number = mobile ?? phone;
  return [code, kana, birthday && `${formatDate(birthday)} 生`, number && formatPhone(number)]
    .filter(Boolean)
    .join('　');
}

export const personSource: PickerSource = {
  key: 'people.pick',
  async search(q, signal) {
    const { data } = await call(people.page, { q, per_page: 20 }, { quiet: true, signal });
    return data.map((person) => ({ id: person.id, name: person.name, detail: distinguish(person) }));
  },
  byId: async (id, signal) => (await call(getPerson, { id }, { quiet: true, signal })).data,
};
