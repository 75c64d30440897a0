import type { ReactElement } from 'react';
import { Picker } from '../../ui/picker';
import type { UrlChanges } from '../../ui/url-params';
import { customerSource } from '../customer/customer-picker';
import { useUser } from '../login/login';

interface FacilityPickerProps {
  value: number | undefined;
  /** Gets the new address, which has lost the old facility's ward. */
  onChange: (changes: UrlChanges) => void;
}

/** Head office picks a facility. A partner has only its own. */
export function FacilityPicker({ value, onChange }: FacilityPickerProps): ReactElement | null {
  if (useUser().customer) return null;
  return (
    <Picker
      source={customerSource}
      label="法人"
      placeholder="名前で検索"
      value={value ?? null}
      onChange={(customer_id) => onChange({ customer_id, ward_id: null, unplaced: null })}
      sx={{ width: 280 }}
    />
  );
}
