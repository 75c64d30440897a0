import { Stack } from '@mui/material';
import type { ReactElement } from 'react';
import { useWatch } from 'react-hook-form';
import { PersonChooser } from '@renderer/entities/person/person-chooser';
import { Fields } from '@renderer/ui/form/form';
import { SelectInput } from '@renderer/ui/form/inputs';
import type { Field, FormState } from '@renderer/ui/form/use-api-form';
import type { ContractorFields } from '@shared/api/stays/contracts';
import { Relationship } from '@shared/enums/people';

/** Who signs, for any form that has `contractorFields`. */
export function ContractorInputs({
  form: { field, hook },
  optional,
  autoFocus,
}: {
  autoFocus?: boolean;
  /** An emergency admission may go on waiting for a contractor. */
  optional?: boolean;
  form: FormState & { field: (name: keyof ContractorFields) => Field };
}): ReactElement {
  const relationship: unknown = useWatch({ control: hook.control, name: 'relationship' });
  const someoneElse = typeof relationship === 'number' && relationship !== Relationship.self;

  return (
    <Stack spacing={1}>
      <Fields>
        <SelectInput
          field={field('relationship')}
          label="利用者から見た続柄"
          required={!optional}
          options={Relationship.options}
          autoFocus={autoFocus}
          span={3}
        />
      </Fields>
      {someoneElse && (
        <PersonChooser label="契約者" known={field('contractor_user_id')} fresh={field('contractor')} />
      )}
    </Stack>
  );
}
