import { Alert, FormControl, FormHelperText, FormLabel, Typography } from '@mui/material';
import type { ReactElement } from 'react';
import {
  admissionWards,
  menuOptions,
  specOptions,
  stillOffered,
} from '@renderer/entities/change/menu-options';
import type { Place } from '@renderer/entities/ward/use-place';
import { useApi } from '@renderer/platform/queries';
import { DateInput } from '@renderer/ui/form/date-input';
import { Fields } from '@renderer/ui/form/form';
import { FormDialog } from '@renderer/ui/form/form-dialog';
import { SelectInput, TextInput } from '@renderer/ui/form/inputs';
import { useValues } from '@renderer/ui/form/use-api-form';
import { useDatedForm } from '@renderer/ui/form/use-dated-form';
import { useField, type InputProps } from '@renderer/ui/form/use-field';
import { TextLink } from '@renderer/ui/links';
import type { SelectOptions } from '@renderer/ui/select';
import { admitEmergency } from '@shared/api/families/applications';
import type { Offer } from '@shared/api/stays/contracts';
import { getBoard } from '@shared/api/stays/ward-board';
import { MenuKind } from '@shared/enums/billing';
import type { IsoDate } from '@shared/japanese/calendar';
import { searchKey } from '@shared/japanese/text';
import { placeOn } from '@shared/rules/place-on';
import { pathTo } from '@shared/screens/screens';
import { describePlace } from '@shared/rules/ward-stay';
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
  const form = useDatedForm(admitEmergency, {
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
      <Namesakes customerId={place.customer_id} name={user?.name} />
    </FormDialog>
  );
}

/** Two nurses, or a nurse and the family, may each enter one arrival, which would then be billed twice. */
function Namesakes({ customerId, name }: { customerId: number; name: unknown }): ReactElement | null {
  const board = useApi(getBoard, { customer_id: customerId }, { quiet: true, live: 'wards' }).data?.data;
  const key = typeof name === 'string' ? searchKey(name) : '';
  const same = board?.stays.filter((stay) => searchKey(stay.name) === key) ?? [];
  if (!board || same.length === 0) return null;
  const places = same.map((stay) => describePlace(placeOn(stay, board.today)) || '病棟未定');
  return (
    <Alert severity="warning">
      同じ氏名の方がすでに登録されています（{places.join('、')}）。同じ方なら、登録は要りません。
    </Alert>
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
