import type { ReactElement } from 'react';
import { SelectInput, TextInput } from '@renderer/ui/form/inputs';
import type { Field } from '@renderer/ui/form/use-api-form';
import { Select } from '@renderer/ui/select';
import { useField } from '@renderer/ui/form/use-field';
import type { EntryCustomer } from '@shared/api/families/entry';
import { Relationship } from '@shared/enums/people';

export function PlaceInputs({
  customer: { wards },
  field,
}: {
  customer: EntryCustomer;
  field: (name: 'ward_id' | 'room') => Field;
}): ReactElement {
  const { text, setValue, wrapper } = useField({ field: field('ward_id'), label: '病棟' });
  return (
    <>
      {(wards.length > 0 || wrapper.error) && (
        <Select
          {...wrapper}
          options={wards.map(({ id, name }) => ({ value: id, label: name }))}
          blank="わからない・未定"
          value={wards.some(({ id }) => String(id) === text) ? text : ''}
          onChange={({ target }) => setValue(target.value)}
        />
      )}
      <TextInput field={field('room')} label="お部屋の番号" help="わからなければ、空欄でかまいません" />
    </>
  );
}

/** `self` says whether the user may be the signer. */
export function RelationshipInput({ field, self }: { field: Field; self: boolean }): ReactElement {
  return (
    <SelectInput
      field={field}
      label="ご利用者から見た、あなたの続柄"
      help="例：親御さまの分なら「子」"
      required
      options={Relationship.options.filter(({ value }) => self || value !== Relationship.self)}
    />
  );
}

export function placeInWords({ wards }: EntryCustomer, wardId: unknown, room: string | null): string {
  return [wards.find(({ id }) => id === Number(wardId))?.name, room && `お部屋 ${room}`]
    .filter(Boolean)
    .join('　');
}
