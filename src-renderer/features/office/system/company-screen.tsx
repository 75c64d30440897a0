import type { ReactElement } from 'react';
import { useParams } from 'react-router-dom';
import { useApi } from '@renderer/platform/queries';
import { DataTable } from '@renderer/ui/data-table';
import { Facts } from '@renderer/ui/facts';
import { Figures } from '@renderer/ui/figures';
import { LinkButton } from '@renderer/ui/links';
import { LoadedPage } from '@renderer/ui/loaded';
import { Page, Section } from '@renderer/ui/page';
import { getCompany } from '@shared/api/office/companies';
import { formatMonth, formatNumber, formatYen } from '@shared/japanese/format';
import { pathTo } from '@shared/screens/screens';
import { SwitchButton, SystemStatusChip } from './company-parts';

export default function CompanyScreen(): ReactElement {
  const { id = '' } = useParams();
  return (
    <LoadedPage query={useApi(getCompany, { id })}>
      {({ data: company }) => (
        <Page
          narrow
          title={company.name}
          badges={<SystemStatusChip {...company} />}
          actions={
            <>
              <SwitchButton {...company} />
              <LinkButton to={pathTo('systemControl.edit', { id })}>稼働状況を変更</LinkButton>
              <LinkButton to={pathTo('companies.edit', { id })} variant="contained">
                編集
              </LinkButton>
            </>
          }
        >
          <Section title="現在の規模">
            <Figures
              items={{
                法人: { value: formatNumber(company.facility_count) },
                継続中の契約: { value: formatNumber(company.running_contract_count) },
                アカウント: { value: formatNumber(company.staff_count), note: '本社と法人' },
                売掛残高: { value: formatYen(company.balance) },
              }}
            />
          </Section>
          <Section title="設定">
            <Facts
              items={{
                会社ID: `${company.id}（コマンドの --company-id に指定します）`,
                '2段階認証': company.totp_required ? '必須' : '任意',
                停止中のお知らせ: company.stop_notice,
              }}
            />
          </Section>
          <Section title="月ごとの請求" flush>
            <DataTable
              label="月ごとの請求"
              rows={company.closed_months}
              empty="締めた月はまだありません。"
              columns={[
                { label: '利用月', cell: (row) => formatMonth(row.month) },
                { label: '請求書', align: 'right', cell: (row) => `${formatNumber(row.invoice_count)}件` },
                { label: '請求額', align: 'right', cell: (row) => formatYen(row.total) },
              ]}
            />
          </Section>
        </Page>
      )}
    </LoadedPage>
  );
}
