import type { ReactElement } from 'react';
import { TextInput } from '../../ui/form/inputs';
import type { Field } from '../../ui/form/use-api-form';
import { PostalAddressInputs } from '../address/postal-address-inputs';

export function AddressInputs({
  field,
}: {
  field: (name: 'postal_code' | 'address' | 'phone') => Field;
}): ReactElement {
  return (
    <>
      <PostalAddressInputs postalCode={field('postal_code')} address={field('address')} />
      <TextInput field={field('phone')} label="電話番号" inputMode="tel" span={2} />
    </>
  );
}
