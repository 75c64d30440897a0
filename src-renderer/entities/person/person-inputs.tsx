import type { ReactElement } from 'react';
import type { PersonFields } from '@shared/api/people/persons';
import { Gender } from '@shared/enums/people';
import { DateInput } from '../../ui/form/date-input';
import { SelectInput, TextInput } from '../../ui/form/inputs';
import type { Field } from '../../ui/form/use-api-form';
import { PostalAddressInputs } from '../address/postal-address-inputs';

interface PersonInputsProps {
  /** Where the form keeps each of the person's fields. */
  field: (name: keyof PersonFields) => Field;
  autoFocus?: boolean;
  mobileHelp?: string;
}

export function PersonInputs({ field, autoFocus, mobileHelp }: PersonInputsProps): ReactElement {
  return (
    <>
      <TextInput field={field('name')} label="氏名" required span={3} autoFocus={autoFocus} />
      <TextInput field={field('kana')} label="フリガナ" required span={3} />
      <DateInput field={field('birthday')} label="生年月日" wareki span={3} />
      <SelectInput field={field('gender')} label="性別" options={Gender.options} span={3} />
      <PostalAddressInputs postalCode={field('postal_code')} address={field('address')} />
      <TextInput field={field('phone')} label="電話番号" inputMode="tel" span={3} />
      <TextInput field={field('mobile')} label="携帯番号" inputMode="tel" help={mobileHelp} span={3} />
    </>
  );
}
