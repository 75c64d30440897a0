import { Alert } from '@mui/material';
import type { ReactElement } from 'react';
import { useNavigate } from 'react-router-dom';
import { loadSession } from '@renderer/entities/login/login';
import { SelectInput, TextInput } from '@renderer/ui/form/inputs';
import { useApiForm, useValues } from '@renderer/ui/form/use-api-form';
import { spanning } from '@renderer/ui/form/use-field';
import { setSystemStatus, type Company } from '@shared/api/office/companies';
import { SystemStatus } from '@shared/enums/office';
import { pathTo } from '@shared/screens/screens';
import { CompanyForm, WithCompany } from './company-form';

export default function StatusScreen(): ReactElement {
  return <WithCompany Edit={Status} />;
}

function Status({ id, version, name, system_status, stop_notice }: Company): ReactElement {
  const navigate = useNavigate();
  const back = pathTo('systemControl.index');
  const form = useApiForm(setSystemStatus, {
    defaults: { id, version, system_status, stop_notice },
    success: '稼働状況を保存しました',
    async onSaved() {
      await navigate(back);
      await loadSession();
    },
  });
  const stopping =
    useValues(form).system_status === SystemStatus.stopped && system_status === SystemStatus.running;
  return (
    <CompanyForm
      title={`${name}の稼働状況`}
      form={form}
      action={stopping ? '停止する' : '保存'}
      destructive={stopping}
      cancelTo={back}
    >
      <SelectInput
        field={form.field('system_status')}
        label="稼働状況"
        required
        autoFocus
        options={SystemStatus.options}
        span={2}
      />
      {stopping && (
        <Alert severity="warning" sx={spanning()}>
          停止するとすぐに、システム管理者以外の本社・法人・ご家族は使えなくなり、QRコードからの申込みも止まります。
        </Alert>
      )}
      <TextInput
        field={form.field('stop_notice')}
        label="停止中のお知らせ"
        help="停止している間、ご家族を含む全員に表示します。再開の予定と連絡先を書きます"
        rows={3}
      />
    </CompanyForm>
  );
}
