import type { WardStay } from '@shared/api/ward-board';
import { searchKey } from '@shared/japanese/text';

/** The stays whose name, reading or room contains the text, however either was typed. */
export function matching<S extends WardStay>(stays: readonly S[], text: string): readonly S[] {
  const key = searchKey(text);
  if (key === '') return stays;
  return stays.filter(({ name, kana, placements }) =>
    [name, kana, ...placements.slice(-1).map(({ room }) => room)].some((words) =>
      searchKey(words ?? '').includes(key),
    ),
  );
}
