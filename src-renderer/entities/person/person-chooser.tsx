import { Box, Button, FormControlLabel, Radio, RadioGroup } from '@mui/material';
import { useState, type ReactElement } from 'react';
import { useWatch } from 'react-hook-form';
import { getPerson } from '@shared/api/people/persons';
import { useApi } from '../../platform/queries';
import { Fields } from '../../ui/form/form';
import { PickerInput } from '../../ui/form/inputs';
import type { Field } from '../../ui/form/use-api-form';
import { PersonFacts } from './person-facts';
import { PersonInputs } from './person-inputs';
import { personSource } from './person-source';
import { SimilarPeople, type TypedPerson } from './similar-people';

interface PersonChooserProps {
  /** 利用者 or 契約者. */
  label: string;
  /** The field for a known person's id. */
  known: Field;
  /** The field for a new person. The form must drop hidden fields, so that only one of the two is sent. */
  fresh: Field;
}

/** Picks a person already on file or takes a new one, and warns when the new one looks like someone on file. */
export function PersonChooser({ label, known, fresh }: PersonChooserProps): ReactElement {
  const { hook } = known.form;
  const [id, typed] = useWatch({ control: hook.control, name: [known.name, fresh.name] }) as [
    number | null | undefined,
    TypedPerson | null | undefined,
  ];
  const [picking, setPicking] = useState(typeof id === 'number');
  const picked = useApi(getPerson, picking && id ? { id } : null, { quiet: true }).data?.data;

  function pick(personId: number): void {
    setPicking(true);
    hook.setValue(known.name, personId, { shouldDirty: true });
  }

  function enterNew(): void {
    setPicking(false);
    hook.setValue(known.name, null);
  }

  return (
    <Box>
      <RadioGroup
        row
        aria-label={`${label}の入力方法`}
        value={picking ? 'known' : 'new'}
        onChange={(_, way) => (way === 'known' ? setPicking(true) : enterNew())}
        sx={{ mb: 1 }}
      >
        <FormControlLabel
          value="new"
          label="新しく登録"
          control={<Radio size="small" />}
          slotProps={{ typography: { variant: 'body2' } }}
        />
        <FormControlLabel
          value="known"
          label="登録済みの方から選ぶ"
          control={<Radio size="small" />}
          slotProps={{ typography: { variant: 'body2' } }}
        />
      </RadioGroup>
      <Fields>
        {picking ? (
          <PickerInput field={known} label={label} required source={personSource} />
        ) : (
          <PersonInputs field={(name) => ({ form: fresh.form, name: `${fresh.name}.${name}` })} />
        )}
      </Fields>
      {picked && (
        <Box sx={{ mt: 2 }}>
          <PersonFacts person={picked} linked={false} />
        </Box>
      )}
      {!picking && (
        <SimilarPeople
          typed={typed ?? {}}
          action={(person) => (
            <Button size="small" variant="outlined" color="inherit" onClick={() => pick(person.id)}>
              この方を使う
            </Button>
          )}
        />
      )}
    </Box>
  );
}
