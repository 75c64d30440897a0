import { Box, Typography } from '@mui/material';
import type { ReactElement } from 'react';
import { useLocation, useParams } from 'react-router-dom';
import {
  useRememberContract,
  useRememberedContractId,
} from '@renderer/entities/contract/remembered-contract';
import { CustomerFilter } from '@renderer/entities/customer/customer-picker';
import { InquiryStatusChip } from '@renderer/entities/inquiry/inquiry-parts';
import { useApi } from '@renderer/platform/queries';
import { CellText } from '@renderer/ui/cell-text';
import { LinkButton } from '@renderer/ui/links';
import { ChoiceFilter, FlagFilter } from '@renderer/ui/list/filters';
import { ListView } from '@renderer/ui/list/list-view';
import { LoadedPage } from '@renderer/ui/loaded';
import { Page } from '@renderer/ui/page';
import { getInquiryPerson, inquiries, type Inquiry } from '@shared/api/messages/inquiries';
import { AffairType, InfoSharing, InquiryStatus } from '@shared/enums/office';
import { formatDate, formatInstant } from '@shared/japanese/format';
import { formatPhone } from '@shared/japanese/phone';
import { fillPath } from '@shared/screens/paths';
import { pathTo } from '@shared/screens/screens';
import { InquiryDialog } from './inquiry-dialog';
import { useOwners } from './inquiry-inputs';

export default function InquiriesScreen(): ReactElement {
  const { userCode: code } = useParams();
  const query = useApi(getInquiryPerson, code === undefined ? null : { code });
  const remembered = useRememberedContractId();
  const contracts = code === undefined ? [] : query.data?.data.contract_ids;
  // The side menu keeps the contract that led here, unless that is someone else's.
  const contract_id = contracts && (contracts.find((each) => each === remembered) ?? contracts[0] ?? null);
  useRememberContract(contract_id);

  if (code === undefined) {
    return (
      <Page title="問い合わせ" actions={<RecordButton to={pathTo('restoinquiries.create')} />}>
        <InquiryList personId={null} />
      </Page>
    );
  }
  return (
    <LoadedPage query={query}>
      {({ data }) => (
        <Page
          title={`${data.name}の問い合わせ`}
          badges={
            <Typography variant="body2" color="textSecondary">
              {data.code}
            </Typography>
          }
          actions={<RecordButton to={pathTo('restoinquiries.create', { contract_id, user_id: data.id })} />}
        >
          <InquiryList personId={data.id} />
        </Page>
      )}
    </LoadedPage>
  );
}

function RecordButton({ to }: { to: string }): ReactElement {
  return (
    <LinkButton variant="contained" to={to}>
      問い合わせを記録
    </LinkButton>
  );
}

function FollowUp({ follow_up_on, overdue }: Inquiry): ReactElement {
  return (
    <Box sx={overdue ? { color: 'error.main', fontWeight: 700 } : undefined}>
      {follow_up_on && formatDate(follow_up_on)}
      {overdue && <Box sx={{ fontSize: 12, lineHeight: 1.2 }}>期限超過</Box>}
    </Box>
  );
}

function InquiryList({ personId }: { personId: number | null }): ReactElement {
  const { pathname, search } = useLocation();
  const owners = useOwners();
  return (
    <>
      <ListView
        list={inquiries}
        fixed={personId === null ? {} : { person_id: personId }}
        searchHint="氏名・電話・件名・内容"
        linkOf={({ id }) => fillPath(pathname, { ...Object.fromEntries(new URLSearchParams(search)), id })}
        filters={
          <>
            {personId === null && <CustomerFilter />}
            <ChoiceFilter name="status" label="状態" options={InquiryStatus.options} />
            <ChoiceFilter name="affair_type" label="種別" options={AffairType.options} />
            <ChoiceFilter name="owner_id" label="担当者" options={owners} />
            <FlagFilter name="overdue" label="期限超過のみ" />
          </>
        }
        columns={[
          { label: '件名', cell: (row) => row.subject },
          { label: '状態', cell: (row) => <InquiryStatusChip status={row.status} /> },
          { label: '対応期限', sort: 'follow_up_on', nowrap: true, cell: (row) => <FollowUp {...row} /> },
          {
            label: 'お相手',
            cell: (row) => (
              <CellText text={row.caller_name} under={row.caller_phone && formatPhone(row.caller_phone)} />
            ),
          },
          {
            label: '対象',
            cell: (row) => (
              <CellText
                text={row.user_name ?? row.customer_name}
                under={row.user_name && row.customer_name}
              />
            ),
          },
          {
            label: '種別',
            cell: (row) => (
              <CellText
                text={AffairType.labelOf(row.affair_type)}
                under={row.info_sharing === InfoSharing.shared ? InfoSharing.labelOf(row.info_sharing) : null}
              />
            ),
          },
          { label: '担当者', nowrap: true, cell: (row) => row.owner_name },
          { label: '受付', sort: 'received_at', nowrap: true, cell: (row) => formatInstant(row.received_at) },
        ]}
      />
      <InquiryDialog />
    </>
  );
}
