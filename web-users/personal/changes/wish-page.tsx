import { Alert } from '@mui/material';
import type { UseQueryResult } from '@tanstack/react-query';
import type { ReactElement, ReactNode } from 'react';
import { useApi } from '@renderer/platform/queries';
import { Loaded } from '@renderer/ui/loaded';
import { getOwnOffer, type OwnContract, type OwnOffer } from '@shared/api/families/personal';
import { RequestStatus } from '@shared/enums/contracts';
import { HOME, toContract } from '../../ui/back';
import { Note } from '../../ui/note';
import { obstacleToWishes } from '../contract/arrangements';
import { RecordPage } from '../parts/record-page';
import { Whose } from '../parts/rows';

export interface WishProps {
  contract: OwnContract;
  offer: OwnOffer;
}

interface WishPageProps {
  query: UseQueryResult<{ data: OwnContract }>;
  children: (props: WishProps) => ReactNode;
}

/** A page for one kind of request, or the reason why the caller cannot make one. */
export function WishPage({ query, children }: WishPageProps): ReactElement {
  const id = query.data?.data.id;
  const offer = useApi(getOwnOffer, id === undefined ? null : { id });
  return (
    <RecordPage query={query} back={id === undefined ? HOME : toContract(id)}>
      {(contract) => {
        const obstacle = obstacleToWishes(contract);
        const waiting = contract.requests.filter(({ status }) => status === RequestStatus.pending);
        return (
          <>
            <Whose {...contract} />
            {waiting.length > 0 && (
              <Note>{['確認中のお申し出があります。', ...waiting.map(({ wish }) => wish)].join('\n・')}</Note>
            )}
            {obstacle === null ? (
              <Loaded query={offer}>{({ data }) => children({ contract, offer: data })}</Loaded>
            ) : (
              <Alert severity="info">{obstacle}</Alert>
            )}
          </>
        );
      }}
    </RecordPage>
  );
}
