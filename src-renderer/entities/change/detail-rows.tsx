import AddIcon from '@mui/icons-material/Add';
import CloseIcon from '@mui/icons-material/Close';
import { Box, Button, IconButton } from '@mui/material';
import type { ReactElement } from 'react';
import { useFieldArray } from 'react-hook-form';
import { DateInput } from '@renderer/ui/form/date-input';
import { SelectInput, TextInput } from '@renderer/ui/form/inputs';
import { useValues, type ApiForm } from '@renderer/ui/form/use-api-form';
import type { makeChange } from '@shared/api/stays/changes';
import type { Offer } from '@shared/api/stays/contracts';
import { menuOptions, specOptions } from './menu-options';
import { SpecInput } from './spec-input';

/** All of a contract's details at once, for rewriting one that is not running. */
export function DetailRows({
  form,
  offer,
}: {
  form: ApiForm<typeof makeChange>;
  offer: Offer;
}): ReactElement {
  const { fields, append, remove } = useFieldArray({ control: form.hook.control, name: 'change.details' });
  const { change } = useValues(form);
  const rows = change && 'details' in change ? change.details : undefined;

  return (
    <div>
      {fields.map(({ id }, index) => (
        <Box
          key={id}
          role="group"
          aria-label={`明細${index + 1}`}
          sx={{
            display: 'grid',
            gridTemplateColumns: '1fr auto 80px 160px 160px auto',
            gap: 1,
            py: 1,
            alignItems: 'start',
          }}
        >
          <SelectInput
            field={form.field(`change.details.${index}.menu_id`)}
            label="メニュー"
            span={1}
            required
            options={menuOptions(offer.menus, rows?.[index]?.start_on)}
          />
          <div>
            <SpecInput
              field={form.field(`change.details.${index}.spec_id`)}
              options={specOptions(offer, rows?.[index]?.menu_id)}
            />
          </div>
          <TextInput
            field={form.field(`change.details.${index}.quantity`)}
            label="数量"
            span={1}
            required
            inputMode="numeric"
          />
          <DateInput
            field={form.field(`change.details.${index}.start_on`)}
            label="開始日"
            span={1}
            required
          />
          <DateInput field={form.field(`change.details.${index}.end_on`)} label="終了日" span={1} />
          <IconButton
            aria-label="この明細を外す"
            disabled={fields.length === 1}
            onClick={() => remove(index)}
          >
            <CloseIcon fontSize="small" />
          </IconButton>
        </Box>
      ))}
      <Button startIcon={<AddIcon />} onClick={() => append({ ...rows?.at(-1), menu_id: null, quantity: 1 })}>
        明細を追加
      </Button>
    </div>
  );
}
