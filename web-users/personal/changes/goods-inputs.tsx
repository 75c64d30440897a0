import { useEffect, useEffectEvent, type ReactElement } from 'react';
import { useWatch } from 'react-hook-form';
import { SelectInput } from '@renderer/ui/form/inputs';
import type { OwnOffer } from '@shared/api/families/personal';
import { MenuKind } from '@shared/enums/billing';
import { formatYen } from '@shared/japanese/format';
import { perUnit } from '@shared/wording/prices';
import { RadioCards } from '../../ui/radio-cards';
import type { WishFormState } from './wish-form';

const QUANTITIES = [1, 2, 3, 4, 5].map((value) => ({ value, label: String(value) }));

interface GoodsInputsProps {
  form: WishFormState;
  label: string;
  menus: OwnOffer['menus'];
}

/** A menu with its price, then its size and, for an option, how many. */
export function GoodsInputs({ form, label, menus }: GoodsInputsProps): ReactElement {
  const { control } = form.hook;
  const menuId: unknown = useWatch({ control, name: 'change.menu_id' });
  const specId: unknown = useWatch({ control, name: 'change.spec_id' });
  const menu = menus.find(({ id }) => id === menuId);
  const dropOtherSize = useEffectEvent(() => {
    if (!menu?.specs.some(({ id }) => id === specId)) form.set('change.spec_id', null);
  });
  useEffect(() => dropOtherSize(), [menuId]);

  return (
    <>
      <RadioCards
        field={form.field('change.menu_id')}
        label={label}
        options={menus.map(({ id, name, description, price_type, with_tax, coming }) => ({
          value: id,
          label: name,
          detail: [
            `${perUnit({ price_type, unit: null })} ${formatYen(with_tax)}（税込）`,
            coming,
            description,
          ]
            .filter(Boolean)
            .join('\n'),
        }))}
      />
      {menu && menu.specs.length > 0 && (
        <SelectInput
          field={form.field('change.spec_id')}
          label="サイズ"
          options={menu.specs.map(({ id, name }) => ({ value: id, label: name }))}
          help="選ばなくてもかまいません"
        />
      )}
      {menu?.kind === MenuKind.option && (
        <SelectInput field={form.field('change.quantity')} label="数量" required options={QUANTITIES} />
      )}
    </>
  );
}
