import { Box, Button, Typography } from '@mui/material';
import type { ReactElement } from 'react';
import { TextInput } from '../../ui/form/inputs';
import type { Field } from '../../ui/form/use-api-form';
import { useAddressLookup } from './use-address-lookup';

interface PostalAddressProps {
  postalCode: Field;
  address: Field;
  /** Before each label, such as 宛先の. */
  prefix?: string;
  required?: boolean;
}

/** One row of a `Fields` grid. It needs no login, so families' forms use it too. */
export function PostalAddressInputs({
  postalCode,
  address,
  prefix = '',
  required,
}: PostalAddressProps): ReactElement {
  const { offered, unknown, fill, tabToEnd } = useAddressLookup(postalCode, address);

  function pick(text: string): void {
    fill(text);
    address.form.hook.setFocus(address.name);
  }

  return (
    <>
      <TextInput
        field={postalCode}
        label={`${prefix}郵便番号`}
        required={required}
        inputMode="numeric"
        onKeyDown={tabToEnd}
        span={2}
      />
      <TextInput
        field={address}
        label={`${prefix}住所`}
        required={required}
        help={unknown && 'この郵便番号は見つかりませんでした。都道府県から入力してください'}
        span={4}
      />
      {offered.length > 0 && (
        <Box
          sx={{
            gridColumn: 'span 6',
            mt: -1,
            display: 'flex',
            flexWrap: 'wrap',
            alignItems: 'center',
            gap: 1,
          }}
        >
          <Typography role="status" variant="caption" color="textSecondary">
            郵便番号からの候補
          </Typography>
          {offered.map((text) => (
            <Button key={text} size="small" variant="outlined" onClick={() => pick(text)}>
              {text}
            </Button>
          ))}
        </Box>
      )}
    </>
  );
}
