import type { ReactElement } from 'react';
import { useMay, useUser } from '@renderer/entities/login/login';
import { OutboxHolds } from '@renderer/entities/outbox/outbox-holds';
import { useApi } from '@renderer/platform/queries';
import { Loaded } from '@renderer/ui/loaded';
import { Page } from '@renderer/ui/page';
import { getDashboard } from '@shared/api/reports/reports';
import { getSetup } from '@shared/api/office/setup';
import { pathTo } from '@shared/screens/screens';
import { LinkButton } from '@renderer/ui/links';
import { SetupChecklist } from './setup/setup-checklist';
import { stepsLeft } from './setup/steps';
import { Today } from './today';
import { Trends } from './trends';
import { Waiting } from './waiting';
import { DisclosureGaps } from './setup/disclosure-gaps';

export default function DashboardScreen(): ReactElement {
  const { customer } = useUser();
  const setsUp = useMay(getSetup);
  const setupQuery = useApi(getSetup, setsUp ? {} : null, { fresh: true });
  // Head office hears of every ward in the company, which in a large one would keep it reading all day.
  const query = useApi(getDashboard, {}, { live: customer ? 'wards' : undefined });
  const setup = setupQuery.data?.data;
  const hasClosed = Boolean(query.data?.data.books?.billed.length);
  const empty = setup?.stage === 'empty';
  const unfinished = setup?.stage === 'started' && stepsLeft(setup).length > 0;

  return (
    <Page
      title="ダッシュボード"
      actions={
        hasClosed && (
          <LinkButton variant="outlined" to={pathTo('report')}>
            法人別の実績
          </LinkButton>
        )
      }
    >
      <OutboxHolds />
      {setup && <DisclosureGaps setup={setup} />}
      {/* When both fail, one message is enough. */}
      {!query.isError && (
        <Loaded query={setupQuery}>
          {({ data }) => (empty || unfinished) && <SetupChecklist setup={data} />}
        </Loaded>
      )}
      {customer && !query.isError && <Today customerId={customer.id} />}
      {!empty && !setupQuery.isLoading && (
        <Loaded query={query}>
          {({ data }) => (
            <>
              <Waiting dashboard={data} />
              <Trends dashboard={data} />
            </>
          )}
        </Loaded>
      )}
    </Page>
  );
}
