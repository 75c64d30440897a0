import { Button } from '@mui/material';
import { useState, type ReactElement } from 'react';
import { BlankFormButton } from '@renderer/entities/application/blank-form-button';
import { ContractStatus } from '@renderer/entities/contract/contract-status';
import { CustomerFilter } from '@renderer/entities/customer/customer-picker';
import { useUser } from '@renderer/entities/login/login';
import { CellText } from '@renderer/ui/cell-text';
import { LinkButton } from '@renderer/ui/links';
import { AdvancedSearch } from '@renderer/ui/list/advanced-search';
import { ChoiceFilter, MonthFilter } from '@renderer/ui/list/filters';
import { ListView } from '@renderer/ui/list/list-view';
import { Page } from '@renderer/ui/page';
import { CONTRACT_DATE_ITEMS, contracts, type ContractRow } from '@shared/api/stays/contracts';
import { PaymentType } from '@shared/enums/billing';
import { Attention, ProcessStatus, ServiceState } from '@shared/enums/contracts';
import { SearchUsageItem } from '@shared/enums/search';
import { addMonths, dateInJapan, monthOf, type Month } from '@shared/japanese/calendar';
import { formatDate } from '@shared/japanese/format';
import { pathTo } from '@shared/screens/screens';
import { EmergencyDialog } from './create/emergency-dialog';

function recentMonths(): Month[] {
  const thisMonth = monthOf(dateInJapan(new Date()));
  return Array.from({ length: 13 }, (_, back) => addMonths(thisMonth, -back));
}

const placeOf = ({ ward_name, room }: ContractRow): string => [ward_name, room].filter(Boolean).join(' ');

export default function ContractListScreen(): ReactElement {
  const isPartner = useUser().customer !== null;
  const [admitting, setAdmitting] = useState(false);
  return (
    <Page
      title="契約一覧"
      actions={
        <>
          <BlankFormButton />
          <Button variant="outlined" onClick={() => setAdmitting(true)}>
            緊急入院
          </Button>
          <LinkButton to={pathTo('contracts.create')} variant="contained">
            契約を登録
          </LinkButton>
        </>
      }
    >
      <ListView
        list={contracts}
        searchHint="氏名・カナ・電話・契約番号"
        linkOf={({ id }) => pathTo('contracts.edit', { id })}
        empty="契約はまだありません。「契約を登録」から申込書を入力してください。"
        filters={
          <>
            <CustomerFilter />
            <MonthFilter name="month" label="利用月" months={recentMonths()} />
            <ChoiceFilter name="service_state" label="サービス" options={ServiceState.options} />
            <ChoiceFilter name="process_status" label="受付" options={ProcessStatus.options} />
            <ChoiceFilter name="payment_type" label="支払方法" options={PaymentType.options} />
            <ChoiceFilter name="attention" label="要対応" options={Attention.options} />
            <AdvancedSearch items={SearchUsageItem} dateItems={CONTRACT_DATE_ITEMS} />
          </>
        }
        columns={[
          { label: '契約番号', sort: 'contract_no', nowrap: true, cell: (row) => row.contract_no },
          {
            label: '利用者',
            sort: 'user',
            cell: (row) => <CellText text={row.user_name} under={row.user_kana} />,
          },
          { label: '状態', cell: (row) => <ContractStatus contract={row} /> },
          { label: '契約者', minor: true, cell: (row) => <CellText text={row.contractor_name ?? '未定'} /> },
          isPartner
            ? { label: '病棟・部屋', cell: placeOf }
            : {
                label: '法人・病棟',
                cell: (row) => <CellText text={row.customer_name} under={placeOf(row)} />,
              },
          { label: 'プラン', cell: (row) => <CellText text={row.plan_name} /> },
          { label: '開始日', sort: 'start_on', nowrap: true, cell: (row) => formatDate(row.start_on) },
          {
            label: '終了日',
            sort: 'end_on',
            minor: true,
            nowrap: true,
            cell: (row) => row.end_on && formatDate(row.end_on),
          },
          {
            label: '支払方法',
            nowrap: true,
            minor: true,
            cell: (row) => PaymentType.labelOf(row.payment_type),
          },
        ]}
      />
      {admitting && <EmergencyDialog onClose={() => setAdmitting(false)} />}
    </Page>
  );
}
