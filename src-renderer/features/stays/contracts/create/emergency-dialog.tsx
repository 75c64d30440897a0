import { Typography } from '@mui/material';
import type { ReactElement } from 'react';
import { useNavigate } from 'react-router-dom';
import { menuOptions, stillOffered, admissionWards } from '@renderer/entities/change/menu-options';
import { customerSource } from '@renderer/entities/customer/customer-picker';
import { useUser } from '@renderer/entities/login/login';
import { useApi } from '@renderer/platform/queries';
import { DateInput } from '@renderer/ui/form/date-input';
import { Fields } from '@renderer/ui/form/form';
import { FormDialog } from '@renderer/ui/form/form-dialog';
import { PickerInput, SelectInput, TextInput } from '@renderer/ui/form/inputs';
import { useApiForm, useValues } from '@renderer/ui/form/use-api-form';
import { Loaded } from '@renderer/ui/loaded';
import { admitEmergency } from '@shared/api/families/applications';
import { getOffer } from '@shared/api/stays/contracts';
import { MenuKind } from '@shared/enums/billing';
import { dateInJapan } from '@shared/japanese/calendar';
import { pathTo } from '@shared/screens/screens';

export function EmergencyDialog({ onClose }: { onClose: () => void }): ReactElement {
  const navigate = useNavigate();
  const own = useUser().customer;
  const form = useApiForm(admitEmergency, {
    defaults: { customer_id: own?.id, start_on: dateInJapan(new Date()) },
    success: '緊急入院の申込みを登録しました',
    onSaved: ({ data }) => navigate(pathTo('contracts.edit', { id: data.id })),
  });
  const { customer_id, start_on } = useValues(form);
  const query = useApi(getOffer, customer_id ? { id: customer_id } : null, { quiet: true });
  const offer = query.data && stillOffered(query.data.data);
  const plans = offer?.menus.filter(({ kind }) => kind === MenuKind.base) ?? [];

  return (
    <FormDialog form={form} title="緊急入院の申込み" action="登録" onClose={onClose}>
      <Typography variant="body2" color="textSecondary">
        契約者が決まる前に利用を始めるときに使います。契約者を登録して本社が受け付けると、開始日から請求します。
      </Typography>
      <Loaded query={query}>{() => null}</Loaded>
      <Fields>
        {!own && (
          <PickerInput
            field={form.field('customer_id')}
            label="法人"
            required
            source={customerSource}
            autoFocus
          />
        )}
        <TextInput
          field={form.field('user.name')}
          label="利用者の氏名"
          required
          span={3}
          autoFocus={own !== null}
        />
        <TextInput field={form.field('user.kana')} label="フリガナ" required span={3} />
        <SelectInput field={form.field('ward_id')} label="病棟" {...admissionWards(offer)} span={3} />
        <TextInput field={form.field('room')} label="部屋" span={3} />
        <SelectInput
          field={form.field('plan_id')}
          label="プラン"
          required
          options={menuOptions(plans, start_on)}
          span={4}
        />
        <DateInput field={form.field('start_on')} label="開始日" required span={2} />
      </Fields>
    </FormDialog>
  );
}
