import { Button } from '@mui/material';
import type { ReactElement } from 'react';
import { call } from '@renderer/platform/api';
import { refreshAll } from '@renderer/platform/queries';
import { confirm } from '@renderer/ui/confirm';
import { DataTable } from '@renderer/ui/data-table';
import { Section } from '@renderer/ui/page';
import { StatusChip } from '@renderer/ui/status-chip';
import { toast, toastError } from '@renderer/ui/toast';
import { endOtherLogins, type Security } from '@shared/api/office/account-security';
import { formatInstant } from '@shared/japanese/format';

async function endOthers(): Promise<void> {
  const agreed = await confirm({
    title: 'ほかの端末をログアウトしますか？',
    body: 'この端末以外のログインをすべて終了します。そちらで保存していない入力は失われます。',
    action: 'ログアウトする',
    destructive: true,
  });
  if (!agreed) return;
  toast((await call(endOtherLogins, {})).message);
  refreshAll();
}

export function LoginsSection({ logins }: Pick<Security, 'logins'>): ReactElement {
  return (
    <Section
      title="ログイン中の端末"
      flush
      actions={
        logins.length > 1 && (
          <Button variant="outlined" onClick={() => void endOthers().catch(toastError)}>
            ほかの端末をログアウト
          </Button>
        )
      }
    >
      <DataTable
        label="ログイン中の端末"
        rows={logins}
        columns={[
          {
            label: '端末',
            nowrap: true,
            cell: ({ device, current }) => (
              <>
                {device} {current && <StatusChip label="この端末" tone="info" />}
              </>
            ),
          },
          { label: '接続元', cell: ({ address }) => address },
          { label: 'ログイン日時', nowrap: true, cell: ({ created_at }) => formatInstant(created_at) },
          { label: '最終操作', nowrap: true, cell: ({ last_seen_at }) => formatInstant(last_seen_at) },
        ]}
      />
    </Section>
  );
}
