import type { ReactElement } from 'react';
import { useWatch } from 'react-hook-form';
import { useApi } from '@renderer/platform/queries';
import { SelectInput } from '@renderer/ui/form/inputs';
import type { Field } from '@renderer/ui/form/use-api-form';
import { MAX_PER_PAGE } from '@shared/api/kit/list';
import { sections } from '@shared/api/office/sections';

/** The departments of a facility, or with none those of head office, which the list gives first. */
export function SectionInput({
  field,
  customerId,
}: {
  field: Field;
  customerId: number | null;
}): ReactElement {
  const chosen: unknown = useWatch({ control: field.form.hook.control, name: field.name });
  const { data } = useApi(sections.page, {
    customer_id: customerId,
    with_retired: true,
    per_page: MAX_PER_PAGE,
  });
  const options = (data?.data ?? [])
    .filter(({ id, customer_id, retired }) => customer_id === customerId && (!retired || id === chosen))
    .map(({ id, name }) => ({ value: id, label: name }));
  return <SelectInput field={field} label="部署" options={options} span={3} />;
}
