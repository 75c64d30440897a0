import { Checkbox, FormControlLabel, FormHelperText, Stack } from '@mui/material';
import type { ReactElement } from 'react';
import type { Field } from '@renderer/ui/form/use-api-form';
import { useField, type BoundField } from '@renderer/ui/form/use-field';
import { Select } from '@renderer/ui/select';
import type { ChoicesMade, EntryCustomer } from '@shared/api/families/entry';
import type { ListedMenu } from '@shared/api/masters/price-lists';
import { shareGroup } from '@shared/rules/exclusive-groups';
import { cardStyle, CardText } from '../../ui/radio-cards';
import { MenuWords } from '../menu-words';

interface SizeSelectProps extends Partial<BoundField['wrapper']> {
  customer: EntryCustomer;
  menuId: number;
  value: string | number;
  onPick: (specId: number | null) => void;
}

/** Nothing, for a menu that has no sizes. */
export function SizeSelect({ customer, menuId, onPick, ...select }: SizeSelectProps): ReactElement | null {
  const specs = customer.choices.find(({ menu_id }) => menu_id === menuId)?.specs ?? [];
  if (specs.length === 0) return null;
  return (
    <Select
      {...select}
      blank="わからない（おまかせ）"
      options={specs.map(({ id, name }) => ({ value: id, label: name }))}
      onChange={({ target }) => onPick(target.value === '' ? null : Number(target.value))}
    />
  );
}

interface OptionCardsProps {
  field: Field;
  customer: EntryCustomer;
  menus: readonly ListedMenu[];
}

export function OptionCards({ field, customer, menus }: OptionCardsProps): ReactElement {
  const { value, setValue, wrapper } = useField({ field, label: '' });
  const chosen = value as ChoicesMade['options'];
  const choiceOf = (id: number): EntryCustomer['choices'][number] | undefined =>
    customer.choices.find(({ menu_id }) => menu_id === id);
  return (
    <Stack spacing={1} useFlexGap>
      {menus.flatMap((menu) => {
        const { menu_id, name } = menu;
        const taken = chosen.find((option) => option.menu_id === menu_id);
        const others = chosen.filter((option) => option !== taken);
        const kept = others.filter((other) => !shareGroup(choiceOf(other.menu_id), choiceOf(menu_id)));
        return [
          <FormControlLabel
            key={menu_id}
            sx={cardStyle(taken !== undefined)}
            label={<CardText label={name} detail={<MenuWords customer={customer} menu={menu} />} />}
            control={
              <Checkbox
                checked={taken !== undefined}
                onChange={(_, on) =>
                  setValue(on ? [...kept, { menu_id, quantity: 1, spec_id: null }] : others)
                }
              />
            }
          />,
          taken && (
            <SizeSelect
              key={`size ${menu_id}`}
              label={`${name}のサイズ`}
              sx={{ mb: 1 }}
              customer={customer}
              menuId={menu_id}
              value={taken.spec_id ?? ''}
              onPick={(spec_id) => setValue([...others, { ...taken, spec_id }])}
            />
          ),
        ];
      })}
      {wrapper.error && <FormHelperText error>{wrapper.helperText}</FormHelperText>}
    </Stack>
  );
}
