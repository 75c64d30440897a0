import { Typography } from '@mui/material';
import type { ReactElement, ReactNode } from 'react';
import { useParams } from 'react-router-dom';
import {
  useRememberContract,
  useRememberedContractId,
} from '@renderer/entities/contract/remembered-contract';
import { LoadedPerson } from '@renderer/entities/person/loaded-person';
import { useApi } from '@renderer/platform/queries';
import { Page } from '@renderer/ui/page';
import { getRecipient, type Recipient } from '@shared/api/stays/distributions';

interface RecipientPageProps {
  /** What follows the user's name in the heading. */
  noun: string;
  /** A contract that the address names. */
  contractId?: number;
  actions?: (recipient: Recipient, leading: Recipient['contracts'][number] | undefined) => ReactNode;
  children: (recipient: Recipient) => ReactNode;
}

/** A page about the goods of the user whom the address names. */
export function RecipientPage({ noun, contractId, actions, children }: RecipientPageProps): ReactElement {
  const query = useApi(getRecipient, { id: useParams().id ?? '' });
  const remembered = useRememberedContractId();
  const contracts = query.data?.data.contracts;
  // The contract that led here is the one that the side menu is about.
  const leading = contracts?.find(({ id }) => id === (contractId ?? remembered)) ?? contracts?.[0];
  useRememberContract(contracts && (leading?.id ?? null));

  return (
    <LoadedPerson query={query}>
      {({ data }) => (
        <Page
          title={`${data.user.name}の${noun}`}
          badges={
            <Typography variant="body2" color="textSecondary">
              {data.user.code}
            </Typography>
          }
          actions={actions?.(data, leading)}
        >
          {children(data)}
        </Page>
      )}
    </LoadedPerson>
  );
}
