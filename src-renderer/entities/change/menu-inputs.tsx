import {
  Box,
  Checkbox,
  FormControl,
  FormControlLabel,
  FormHelperText,
  FormLabel,
  Typography,
} from '@mui/material';
import type { ReactElement } from 'react';
import { useWatch } from 'react-hook-form';
import { DateInput } from '@renderer/ui/form/date-input';
import { Fields } from '@renderer/ui/form/form';
import { SelectInput } from '@renderer/ui/form/inputs';
import type { Field, FormState } from '@renderer/ui/form/use-api-form';
import { useField } from '@renderer/ui/form/use-field';
import { Select } from '@renderer/ui/select';
import type { MenuFields, Offer } from '@shared/api/stays/contracts';
import { sum } from '@shared/kit/collections';
import { MenuKind, PriceType, TaxBasis } from '@shared/enums/billing';
import { shareGroup } from '@shared/rules/exclusive-groups';
import { formatYen } from '@shared/japanese/format';
import { menuLabel, menuOptions, priceAsOf, specOptions } from './menu-options';
import { SpecInput } from './spec-input';

interface Chosen {
  menu_id: number;
  quantity: number;
  spec_id?: number | null;
}

const QUANTITIES = Array.from({ length: 10 }, (_, index) => ({ value: index + 1, label: String(index + 1) }));

/** The plan and options of an application, with the daily price to check against the paper. */
export function MenuInputs({
  form,
  offer,
}: {
  form: FormState & { field: (name: keyof MenuFields) => Field };
  offer: Offer | undefined;
}): ReactElement {
  const { start_on, plan_id } = useWatch({ control: form.hook.control }) as Partial<MenuFields>;
  const { value, setValue, wrapper } = useField({ field: form.field('options'), label: 'オプション' });
  const chosen = (value ?? []) as Chosen[];
  const menus = offer?.menus ?? [];
  const options = menus.filter(
    ({ kind, price_type }) => kind === MenuKind.option && price_type !== PriceType.perPiece,
  );

  const quantityOf = (id: number): number =>
    id === plan_id ? 1 : (chosen.find(({ menu_id }) => menu_id === id)?.quantity ?? 0);
  const specOf = (id: number): number | null => chosen.find(({ menu_id }) => menu_id === id)?.spec_id ?? null;
  const menuOf = (id: number): Offer['menus'][number] | undefined => menus.find((menu) => menu.id === id);
  const choose = (menu_id: number, quantity: number, spec_id = specOf(menu_id)): void =>
    setValue([
      ...chosen.filter(
        (other) =>
          other.menu_id !== menu_id && !(quantity > 0 && shareGroup(menuOf(other.menu_id), menuOf(menu_id))),
      ),
      ...(quantity > 0 ? [{ menu_id, quantity, spec_id }] : []),
    ]);
  const costOf = (priceType: PriceType): number =>
    sum(menus, (menu) =>
      menu.price_type === priceType ? quantityOf(menu.id) * (priceAsOf(menu, start_on) ?? 0) : 0,
    );
  const [daily, monthly] = [costOf(PriceType.daily), costOf(PriceType.monthly)];

  return (
    <Fields>
      <DateInput field={form.field('start_on')} label="開始日" required span={3} />
      <DateInput field={form.field('end_on')} label="終了日" help="未定なら空欄" span={3} />
      <SelectInput
        field={form.field('plan_id')}
        label="プラン"
        options={menuOptions(
          menus.filter(({ kind }) => kind === MenuKind.base),
          start_on,
        )}
        help={
          !offer ? '先に法人を選択してください' : menus.length === 0 && 'この法人には単価が登録されていません'
        }
      />
      {offer && (
        <SpecInput field={form.field('plan_spec_id')} options={specOptions(offer, plan_id)} span={3} />
      )}
      {options.length > 0 && (
        <FormControl component="fieldset" error={wrapper.error} sx={wrapper.sx}>
          <FormLabel component="legend" sx={{ fontSize: 12 }}>
            {wrapper.label}
          </FormLabel>
          {options.map((menu) => (
            <Box key={menu.id} sx={{ display: 'flex', alignItems: 'center', gap: 1, minHeight: 44 }}>
              <FormControlLabel
                label={menuLabel(menu, start_on)}
                control={
                  <Checkbox
                    checked={quantityOf(menu.id) > 0}
                    onChange={(_, checked) => choose(menu.id, Number(checked))}
                  />
                }
                slotProps={{ typography: { variant: 'body2' } }}
                sx={{ flex: 1 }}
              />
              {offer && quantityOf(menu.id) > 0 && menu.specs.length > 0 && (
                <Select
                  label="規格"
                  blank="（なし）"
                  options={specOptions(offer, menu.id)}
                  value={specOf(menu.id) ?? ''}
                  onChange={({ target }) =>
                    choose(menu.id, quantityOf(menu.id), Number(target.value) || null)
                  }
                />
              )}
              {quantityOf(menu.id) > 0 && (
                <Select
                  label="数量"
                  options={QUANTITIES}
                  value={quantityOf(menu.id)}
                  onChange={({ target }) => choose(menu.id, Number(target.value))}
                />
              )}
            </Box>
          ))}
          {wrapper.error && <FormHelperText>{wrapper.helperText}</FormHelperText>}
        </FormControl>
      )}
      {offer && daily + monthly > 0 && (
        <Typography
          variant="body2"
          aria-live="polite"
          sx={{ gridColumn: 'span 6', p: 1.5, borderRadius: 1, bgcolor: 'primary.light', fontWeight: 600 }}
        >
          1日あたり {formatYen(daily)}
          {monthly > 0 && `、ほかに月額 ${formatYen(monthly)}`}（{TaxBasis.labelOf(offer.tax_basis)}）
        </Typography>
      )}
    </Fields>
  );
}
