import { Typography } from '@mui/material';
import type { ReactElement } from 'react';
import { useParams } from 'react-router-dom';
import { getLoggedPerson } from '@shared/api/office/action-log';
import {
  useRememberContract,
  useRememberedContractId,
} from '@renderer/entities/contract/remembered-contract';
import { LoadedPerson } from '@renderer/entities/person/loaded-person';
import { useApi } from '@renderer/platform/queries';
import { Page } from '@renderer/ui/page';
import { LogList } from './log-list';

export default function PersonLogScreen(): ReactElement {
  const { id = '' } = useParams();
  const query = useApi(getLoggedPerson, { id });
  const remembered = useRememberedContractId();
  const contracts = query.data?.data.contract_ids;
  // The side menu keeps the contract that led here, unless that is someone else's.
  useRememberContract(contracts && (contracts.find((each) => each === remembered) ?? contracts[0] ?? null));

  return (
    <LoadedPerson query={query}>
      {({ data }) => (
        <Page
          title={`${data.name}の操作ログ`}
          badges={
            <Typography variant="body2" color="textSecondary">
              {data.code}
            </Typography>
          }
        >
          <LogList personId={data.id} />
        </Page>
      )}
    </LoadedPerson>
  );
}
