import { Box, Button, Typography } from '@mui/material';
import type { ReactElement } from 'react';
import { call } from '@renderer/platform/api';
import { refreshAll, useApi } from '@renderer/platform/queries';
import { confirm } from '@renderer/ui/confirm';
import { CheckboxesInput } from '@renderer/ui/form/checkboxes-input';
import { Form, SubmitButton } from '@renderer/ui/form/form';
import { TextInput } from '@renderer/ui/form/inputs';
import { useApiForm } from '@renderer/ui/form/use-api-form';
import { Loaded } from '@renderer/ui/loaded';
import { StatusChip } from '@renderer/ui/status-chip';
import { toast, toastError } from '@renderer/ui/toast';
import { inviteRelative, listRelatives, removeRelative } from '@shared/api/families/accounts';
import type { Output } from '@shared/api/kit/endpoint';
import { HOME } from '../ui/back';
import { FamilyPage, Panel } from '../ui/family-page';

type Sharing = Output<typeof listRelatives>['data'];
type Relative = Sharing['relatives'][number];

const STATUSES = {
  invited: { label: '招待中', tone: 'warning' },
  lapsed: { label: '期限切れ', tone: 'neutral' },
  joined: { label: '登録済み', tone: 'success' },
} as const;

const labelOf = ({ user_name, customer_name }: Sharing['contracts'][number]): string =>
  `${user_name} 様（${customer_name}）`;

export default function InviteScreen(): ReactElement {
  return (
    <FamilyPage back={HOME}>
      <Typography>
        招待したご家族は、ご利用状況とご請求の確認、お支払いができます。ご契約の変更はできません。
      </Typography>
      <Loaded query={useApi(listRelatives, {})}>
        {({ data }) =>
          data.contracts.length === 0 ? (
            <Panel>
              <Typography>ご家族を招待できるのは、ご契約者の方だけです。</Typography>
            </Panel>
          ) : (
            <>
              {data.relatives.length > 0 && <Relatives {...data} />}
              <InviteForm {...data} />
            </>
          )
        }
      </Loaded>
    </FamilyPage>
  );
}

function InviteForm({ contracts }: Sharing): ReactElement {
  const defaults = {
    name: '',
    mobile: '',
    contract_ids: contracts.length === 1 ? contracts.map(({ id }) => id) : [],
  };
  const form = useApiForm(inviteRelative, {
    defaults,
    success: ({ message }) => message,
    onSaved: (): void => form.hook.reset(defaults),
  });
  return (
    <Panel title="新しく招待する">
      <Form form={form}>
        <TextInput field={form.field('name')} label="ご家族のお名前" />
        <TextInput field={form.field('mobile')} label="ご家族の携帯番号" inputMode="tel" />
        <CheckboxesInput
          field={form.field('contract_ids')}
          label="お見せするご契約"
          help="ご家族には、登録のときにご利用者の生年月日をお伺いします"
          options={contracts.map((contract) => ({ value: contract.id, label: labelOf(contract) }))}
        />
        <SubmitButton>招待を送る</SubmitButton>
      </Form>
    </Panel>
  );
}

function Relatives({ contracts, relatives }: Sharing): ReactElement {
  const sharedWith = ({ contract_id }: Relative): string =>
    contracts
      .filter(({ id }) => id === contract_id)
      .map(labelOf)
      .join('');

  async function remove(relative: Relative): Promise<void> {
    const { id, name, mobile } = relative;
    const kept = relatives.filter((other) => other.mobile === mobile && other.id !== id).map(sharedWith);
    const rest = kept.length > 0 ? `${kept.join('、')}のご契約への招待は、そのまま残ります。` : '';
    const body = `${name} 様は、${sharedWith(relative)}のご契約を見られなくなります。${rest}`;
    if (!(await confirm({ title: '招待を取り消しますか？', body, action: '取り消す', destructive: true })))
      return;
    toast((await call(removeRelative, { id })).message);
    refreshAll();
  }
  return (
    <Panel title="招待したご家族">
      {relatives.map((relative) => (
        <Box key={relative.id} sx={{ pt: 1.5, borderTop: 1, borderColor: 'divider' }}>
          <Box sx={{ display: 'flex', flexWrap: 'wrap', gap: 1, fontWeight: 700 }}>
            {relative.name} 様 <StatusChip {...STATUSES[relative.status]} />
          </Box>
          <Typography color="textSecondary">{relative.mobile}</Typography>
          <Typography color="textSecondary">{sharedWith(relative)}のご契約</Typography>
          <Button color="error" sx={{ ml: -1 }} onClick={() => void remove(relative).catch(toastError)}>
            招待を取り消す
          </Button>
        </Box>
      ))}
    </Panel>
  );
}
