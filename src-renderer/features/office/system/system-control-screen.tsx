import { Button } from '@mui/material';
import type { ReactElement } from 'react';
import { useUser } from '@renderer/entities/login/login';
import { OutboxHolds } from '@renderer/entities/outbox/outbox-holds';
import { useApi } from '@renderer/platform/queries';
import { DataTable } from '@renderer/ui/data-table';
import { TextLink } from '@renderer/ui/links';
import { Loaded } from '@renderer/ui/loaded';
import { Page, Section } from '@renderer/ui/page';
import { StatusChip } from '@renderer/ui/status-chip';
import { companies, getSystemHealth } from '@shared/api/office/companies';
import { MAX_PER_PAGE } from '@shared/api/kit/list';
import { formatInstant, formatNumber } from '@shared/japanese/format';
import { pathTo } from '@shared/screens/screens';
import { SWITCH_COLUMN, SystemStatusChip } from './company-parts';

const JOB_STATES = {
  healthy: { label: '正常', tone: 'success' },
  failed: { label: '失敗（原因はサーバーのログに記録）', tone: 'error' },
  overdue: { label: '遅延', tone: 'warning' },
  waiting: { label: '初回の実行待ち', tone: 'neutral' },
} as const;

const PROVIDERS = {
  set: { label: '設定済み', tone: 'success' },
  unset: { label: '未設定のため送りません', tone: 'warning' },
  demo: { label: 'デモの送信箱に表示', tone: 'info' },
} as const;

const DATABASES = { embedded: '内蔵データベース', server: 'PostgreSQL サーバー' };

export default function SystemControlScreen(): ReactElement {
  const { is_owner } = useUser();
  const list = useApi(companies.page, { per_page: MAX_PER_PAGE });
  const health = useApi(getSystemHealth, {});
  return (
    <Page
      narrow
      title="システム管理"
      badges={health.data && <StatusChip label={DATABASES[health.data.data.database]} />}
      actions={<Button onClick={() => void health.refetch()}>最新にする</Button>}
    >
      <OutboxHolds />
      <Section title="稼働状況" flush>
        <Loaded query={list}>
          {({ data }) => (
            <DataTable
              label="運営会社の稼働状況"
              rows={data}
              columns={[
                { label: '運営会社', cell: (row) => row.name },
                { label: '稼働状況', cell: SystemStatusChip },
                {
                  label: '停止・再開',
                  cell: ({ id }) => (
                    <TextLink to={pathTo('systemControl.edit', { id })}>稼働状況を変更</TextLink>
                  ),
                },
                ...(is_owner ? [SWITCH_COLUMN] : []),
              ]}
            />
          )}
        </Loaded>
      </Section>
      <Loaded query={health}>
        {({ data }) => (
          <>
            <Section title="定期処理" flush>
              <DataTable
                label="定期処理"
                rows={data.jobs}
                columns={[
                  { label: '処理', cell: (row) => row.title },
                  { label: '状態', cell: (row) => <StatusChip {...JOB_STATES[row.state]} /> },
                  {
                    label: '最後の実行',
                    cell: (row) => (row.finished_at ? formatInstant(row.finished_at) : '—'),
                  },
                ]}
              />
            </Section>
            <Section title="メールとSMS" flush>
              <DataTable
                label="メールとSMS"
                rows={data.channels}
                columns={[
                  { label: '種類', cell: (row) => (row.channel === 'mail' ? 'メール' : 'SMS') },
                  { label: '送信の設定', cell: (row) => <StatusChip {...PROVIDERS[row.provider]} /> },
                  { label: '送信待ち', align: 'right', cell: (row) => `${formatNumber(row.waiting)}件` },
                  { label: '失敗（7日間）', align: 'right', cell: (row) => `${formatNumber(row.failed)}件` },
                ]}
              />
            </Section>
          </>
        )}
      </Loaded>
    </Page>
  );
}
