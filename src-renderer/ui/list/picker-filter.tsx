import type { ReactElement } from 'react';
import { Picker, type PickerSource } from '../picker';
import { useFilter } from '../url-params';

/** Filters a list by a record picked by name. */
export function PickerFilter({
  name,
  label,
  source,
}: {
  name: string;
  label: string;
  source: PickerSource;
}): ReactElement {
  const [value, setValue] = useFilter(name);
  return (
    <Picker
      source={source}
      label={label}
      placeholder="すべて"
      value={value ? Number(value) : null}
      onChange={setValue}
      sx={{ width: 220 }}
    />
  );
}
