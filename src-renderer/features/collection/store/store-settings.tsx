import { Alert, Button } from '@mui/material';
import { useState, type ReactElement } from 'react';
import { useMay } from '@renderer/entities/login/login';
import { useApi } from '@renderer/platform/queries';
import { Fields } from '@renderer/ui/form/form';
import { FormDialog } from '@renderer/ui/form/form-dialog';
import { CheckboxInput, TextInput } from '@renderer/ui/form/inputs';
import { useApiForm } from '@renderer/ui/form/use-api-form';
import { Loaded } from '@renderer/ui/loaded';
import { getStoreSettings, saveStoreSettings, type StoreSettings } from '@shared/api/collection/store';

export function StoreSettingsBar(): ReactElement {
  const [editing, setEditing] = useState(false);
  const mayEdit = useMay(saveStoreSettings);
  return (
    <Loaded query={useApi(getStoreSettings, {})}>
      {({ data }) => (
        <>
          <Alert
            role="note"
            severity={data ? 'info' : 'warning'}
            action={
              mayEdit && (
                <Button size="small" color="inherit" onClick={() => setEditing(true)}>
                  払込票の設定
                </Button>
              )
            }
          >
            {data
              ? `収納代行は${data.agent_name}（${data.issuer_code}-${data.client_code}）です。速報の時点で入金にし、速報取消が届けば取り消します。`
              : '収納代行会社のコードが未設定のため、請求書と督促状に払込票が付きません。'}
          </Alert>
          {editing && <SettingsDialog settings={data} onClose={() => setEditing(false)} />}
        </>
      )}
    </Loaded>
  );
}

function SettingsDialog({
  settings,
  onClose,
}: {
  settings: StoreSettings | null;
  onClose: () => void;
}): ReactElement {
  const form = useApiForm(saveStoreSettings, {
    defaults: settings ?? { valid_days: 90, states_tax: true },
    success: ({ message }) => message,
    onSaved: onClose,
  });
  const codeHelp = settings && '変えると、発送済みの払込票の入金は「要確認」に入ります';
  return (
    <FormDialog form={form} title="払込票の設定" action="保存" onClose={onClose}>
      <Fields>
        <TextInput
          field={form.field('agent_name')}
          label="収納代行会社"
          help="本番の前に、収納代行会社の読み取りテストを受けてください"
          required
          autoFocus
        />
        <TextInput
          field={form.field('issuer_code')}
          label="発行元コード（6桁）"
          help={codeHelp}
          required
          inputMode="numeric"
          span={3}
        />
        <TextInput
          field={form.field('client_code')}
          label="収納企業コード（5桁）"
          help={codeHelp}
          required
          inputMode="numeric"
          span={3}
        />
        <TextInput
          field={form.field('valid_days')}
          label="支払期限の後も使える日数"
          help="空欄なら無期限です"
          unit="日"
          inputMode="numeric"
          span={3}
        />
        <CheckboxInput
          field={form.field('states_tax')}
          label="領収書に消費税額を載せる"
          help="載せると、収入印紙の要否（5万円以上）を税抜で判定します"
        />
      </Fields>
    </FormDialog>
  );
}
