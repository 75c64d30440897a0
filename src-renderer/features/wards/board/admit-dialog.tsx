import { FormControl, FormHelperText, FormLabel, Typography } from '@mui/material';
import type { ReactElement } from 'react';
import {
  admissionWards,
  menuOptions,
  specOptions,
  stillOffered,
} from '@renderer/entities/change/menu-options';
import type { Place } from '@renderer/entities/ward/use-place';
import { DateInput } from '@renderer/ui/form/date-input';
import { Fields } from '@renderer/ui/form/form';
import { FormDialog } from '@renderer/ui/form/form-dialog';
import { SelectInput, TextInput } from '@renderer/ui/form/inputs';
import { useApiForm, useValues } from '@renderer/ui/form/use-api-form';
import { useField, type InputProps } from '@renderer/ui/form/use-field';
import { TextLink } from '@renderer/ui/links';
import type { SelectOptions } from '@renderer/ui/select';
import { admitEmergency } from '@shared/api/applications';
import type { Offer } from '@shared/api/contracts';
import { MenuKind } from '@shared/enums/billing';
import type { IsoDate } from '@shared/japanese/calendar';
import { pathTo } from '@shared/screens';
import { Choice, Row } from '../sheet/parts';
import type { Saved } from '../undo';

interface AdmitDialogProps {
  place: Place;
  offer: Offer;
  today: IsoDate;
  onSaved: (saved: Saved) => void;
  onClose: () => void;
}

export function AdmitDialog({
  place,
  offer: whole,
  today,
  onSaved,
  onClose,
}: AdmitDialogProps): ReactElement {
  const offer = stillOffered(whole);
  const wards = admissionWards(offer);
  const plans = offer.menus.filter(({ kind }) => kind === MenuKind.base);
  const form = useApiForm(admitEmergency, {
    defaults: {
      customer_id: place.customer_id,
      ward_id: place.ward_id ?? (wards.options.length === 1 ? wards.options[0]?.value : undefined),
      plan_id: plans.length === 1 ? plans[0]?.id : undefined,
      start_on: today,
    },
    onSaved({ data }) {
      onSaved({ entry_id: data.entry_id, message: `${String(user?.name)}さん：利用開始` });
      onClose();
    },
  });
  const { user, plan_id, start_on } = useValues(form);
  const specs = specOptions(offer, plan_id);

  return (
    <FormDialog form={form} title="利用開始（緊急入院）" action="利用を開始" onClose={onClose}>
      <Typography variant="body2" color="textSecondary">
        契約者は後から登録できます。記入済みの申込書があるときや、以前に利用した方は
        <TextLink underline="always" to={pathTo('contracts.create')}>
          契約登録
        </TextLink>
        から入力してください。
      </Typography>
      <Fields>
        <TextInput field={form.field('user.name')} label="利用者の氏名" required span={3} autoFocus />
        <TextInput field={form.field('user.kana')} label="フリガナ" required span={3} />
        <SelectInput field={form.field('ward_id')} label="病棟" {...wards} span={2} />
        <TextInput field={form.field('room')} label="部屋" span={2} />
        <DateInput field={form.field('start_on')} label="開始日" required span={2} />
        <Choices
          field={form.field('plan_id')}
          label="プラン"
          options={menuOptions(plans, start_on)}
          onChoose={() => form.set('plan_spec_id', null)}
        />
        {specs.length > 0 && <Choices field={form.field('plan_spec_id')} label="サイズ" options={specs} />}
      </Fields>
    </FormDialog>
  );
}

function Choices({
  options,
  onChoose,
  ...props
}: InputProps & { options: SelectOptions; onChoose?: () => void }): ReactElement {
  const { value, setValue, wrapper } = useField(props);
  function choose(chosen: unknown): void {
    if (chosen !== value) onChoose?.();
    setValue(chosen);
  }
  return (
    <FormControl component="fieldset" error={wrapper.error} sx={wrapper.sx}>
      <FormLabel component="legend" sx={{ mb: 0.5, fontSize: 13 }}>
        {wrapper.label}
      </FormLabel>
      <Row>
        {options.map((option) => (
          <Choice key={option.value} selected={option.value === value} onSelect={() => choose(option.value)}>
            {option.label}
          </Choice>
        ))}
      </Row>
      {wrapper.error && <FormHelperText>{value ? wrapper.helperText : '選択してください'}</FormHelperText>}
    </FormControl>
  );
}
