import { Button, Typography } from '@mui/material';
import type { UseQueryResult } from '@tanstack/react-query';
import type { ReactElement } from 'react';
import { LinkButton } from '@renderer/ui/links';
import { Loaded } from '@renderer/ui/loaded';
import type { Checkout } from '@shared/api/collection/card';
import { formatYen } from '@shared/japanese/format';
import { Panel } from '../ui/family-page';
import { Note } from '../ui/note';
import type { Back } from '../ui/back';
import { Simulation } from './simulation';

interface OutcomeProps {
  query: UseQueryResult<{ data: Checkout }>;
  /** In the demo, in place of Stripe's page. */
  simulate: (() => Promise<unknown>) | undefined;
  /** Where paying begins. */
  start: string;
  next: Back;
  /** How to get a receipt. */
  receipt: string;
}

export function Outcome(props: OutcomeProps): ReactElement {
  const { query, simulate, start } = props;
  return (
    <>
      <Loaded query={query}>
        {({ data }) =>
          simulate && data.status === 'open' ? (
            <Simulation
              action={`${formatYen(data.amount)}を支払ったことにする`}
              simulate={simulate}
              back={start}
            />
          ) : (
            <Result {...props} {...data} />
          )
        }
      </Loaded>
      {query.isError && (
        <Typography>
          お支払いがお済みの場合は、もう一度お支払いになる必要はありません。確認でき次第、自動で反映します。
        </Typography>
      )}
    </>
  );
}

function Result({
  status,
  amount,
  surplus,
  url,
  start,
  next,
  receipt,
}: Checkout & OutcomeProps): ReactElement {
  if (status === 'paid') {
    return (
      <Panel title="お支払いが完了しました">
        <Typography>
          {formatYen(amount)}
          のお支払いを確認しました。ありがとうございます。{receipt}
        </Typography>
        {surplus > 0 && (
          <Note severity="warning">
            お手続きの間に、ほかのご入金や料金の訂正があったため、{formatYen(surplus)}
            をお預かりしています。次のご請求があれば、そこから差し引きます。ご返金をご希望のときは、お電話ください。
          </Note>
        )}
        <LinkButton to={next.to} variant="contained">
          {next.label}
        </LinkButton>
      </Panel>
    );
  }
  return (
    <Panel title="お支払いは済んでいません">
      <Typography>
        {url ? 'お手続きの途中です。' : 'このお手続きは期限が切れました。'}カードへの請求は行っていません。
      </Typography>
      {url ? (
        <Button href={url} variant="contained">
          お支払いを続ける
        </Button>
      ) : (
        <LinkButton to={start} variant="contained">
          はじめからやり直す
        </LinkButton>
      )}
    </Panel>
  );
}
