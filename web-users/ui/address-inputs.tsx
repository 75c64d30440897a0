import { Button } from '@mui/material';
import type { ReactElement } from 'react';
import { useAddressLookup } from '@renderer/entities/address/use-address-lookup';
import { TextInput } from '@renderer/ui/form/inputs';
import type { Field } from '@renderer/ui/form/use-api-form';

interface AddressInputsProps {
  postalCode: Field;
  address: Field;
  required?: boolean;
}

/** The address wraps, so that its end can be seen and added to on a narrow screen. */
export function AddressInputs({ postalCode, address, required }: AddressInputsProps): ReactElement {
  const { offered, unknown, fill, tabToEnd } = useAddressLookup(postalCode, address);

  function pick(text: string): void {
    fill(text);
    address.form.hook.setFocus(address.name);
  }

  return (
    <>
      <TextInput
        field={postalCode}
        label="郵便番号"
        help="住所が町名まで自動で入ります"
        required={required}
        inputMode="numeric"
        onKeyDown={tabToEnd}
        autoComplete="postal-code"
      />
      {offered.map((text) => (
        <Button key={text} variant="outlined" onClick={() => pick(text)}>
          {text}
        </Button>
      ))}
      <TextInput
        field={address}
        label="住所"
        help={
          unknown
            ? 'この郵便番号は見つかりませんでした。都道府県から入力してください'
            : '番地、建物名、部屋番号まで入力してください'
        }
        required={required}
        rows={2}
      />
    </>
  );
}
