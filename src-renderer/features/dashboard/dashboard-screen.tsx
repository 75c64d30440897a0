import { Box, Typography, useTheme } from '@mui/material';
import type { ReactElement } from 'react';
import { useMay } from '@renderer/entities/login/login';
import { attentionPath } from '@renderer/entities/contract/attention-path';
import { useApi } from '@renderer/platform/queries';
import { useView } from '@renderer/platform/remembered';
import { DataTable } from '@renderer/ui/data-table';
import { Loaded } from '@renderer/ui/loaded';
import { Page, Section } from '@renderer/ui/page';
import { getDashboard, type Dashboard } from '@shared/api/reports';
import { getSetup } from '@shared/api/setup';
import { Age } from '@shared/enums/arrears';
import { Attention, ProcessStatus, ServiceState } from '@shared/enums/contracts';
import { SearchSign, SearchUsageItem } from '@shared/enums/search';
import type { Month } from '@shared/japanese/calendar';
import { formatMonth, formatNumber, formatYen } from '@shared/japanese/format';
import { pathTo } from '@shared/screens';
import { MonthChart } from './month-chart';
import { SetupChecklist } from './setup/setup-checklist';
import { stepsLeft } from './setup/steps';
import { Tile } from './tile';

const grid = (width: number): object => ({
  display: 'grid',
  gridTemplateColumns: `repeat(auto-fit, minmax(min(${width}px, 100%), 1fr))`,
  gap: 2,
});
const count = (value: number): string => `${formatNumber(value)}件`;

export default function DashboardScreen(): ReactElement {
  const setsUp = useMay(getSetup);
  const setupQuery = useApi(getSetup, setsUp ? {} : null, { fresh: true });
  const query = useApi(getDashboard, {});
  const setup = setupQuery.data?.data;
  const empty = setup?.stage === 'empty';
  const unfinished = setup?.stage === 'started' && stepsLeft(setup).length > 0;
  return (
    <Page title="ダッシュボード">
      {/* When both fail, one message is enough. */}
      {!query.isError && (
        <Loaded query={setupQuery}>
          {({ data }) => (empty || unfinished) && <SetupChecklist setup={data} />}
        </Loaded>
      )}
      {!empty && !setupQuery.isLoading && (
        <Loaded query={query}>
          {({ data }) => (
            <>
              <Typography variant="h2">対応待ち</Typography>
              <Waiting dashboard={data} />
              <Trends dashboard={data} />
            </>
          )}
        </Loaded>
      )}
    </Page>
  );
}

function Waiting({ dashboard: { waiting, books } }: { dashboard: Dashboard }): ReactElement {
  return (
    <Box sx={grid(170)}>
      {books?.month_to_close && (
        <Tile
          urgent
          label="締めていない月"
          value={formatMonth(books.month_to_close)}
          to={pathTo('billing')}
        />
      )}
      {waiting.map(({ attention, count: found }) => (
        <Tile
          key={attention}
          urgent={found > 0}
          label={Attention.labelOf(attention)}
          value={count(found)}
          to={attentionPath(attention, books !== undefined)}
        />
      ))}
      {books && (
        <Tile
          urgent={books.overdue.count > 0}
          label="期限を過ぎた未収金"
          value={count(books.overdue.count)}
          note={`未入金 ${formatYen(books.overdue.amount)}`}
          to={pathTo('unpaidinvoice', { age: Age.overdue })}
        />
      )}
    </Box>
  );
}

function Trends({ dashboard: { use, places, running, books } }: { dashboard: Dashboard }): ReactElement {
  const { palette } = useTheme();
  const { view } = useView();
  const corporate = view === 'corporate';
  const whose = corporate ? '法人請求' : '個人請求';
  const invoicesOf = (month: Month): string => pathTo('serviceUsers.billIndex', { month, billed_to: view });
  const runningAt = ({ id, name }: Dashboard['places'][number]): string =>
    pathTo('contracts.index', {
      service_state: ServiceState.running,
      ...(books
        ? { customer_id: id }
        : { where: JSON.stringify([{ item: SearchUsageItem.ward, sign: SearchSign.equals, value: name }]) }),
    });

  return (
    <Box sx={grid(420)}>
      {books && (
        <>
          <MonthChart
            title={`請求額（${whose}）`}
            unit="円"
            color={palette.primary.main}
            points={books.sales.map((sales) => ({ month: sales.month, value: sales[view].billed }))}
            linkOf={invoicesOf}
          />
          <MonthChart
            title={`未入金の残り（${whose}）`}
            unit="円"
            color={palette.secondary.main}
            points={books.sales.map((sales) => ({ month: sales.month, value: sales[view].unpaid }))}
            linkOf={invoicesOf}
          />
        </>
      )}
      <MonthChart
        title="利用のあった契約"
        unit="件"
        color={palette.info.main}
        points={use.map(({ month, contracts }) => ({ month, value: contracts }))}
        linkOf={(month) => pathTo('contracts.index', { month, process_status: ProcessStatus.accepted })}
      />
      <Section title={`継続中の契約 ${count(running)}`} flush>
        <DataTable
          label="継続中の契約"
          rows={places}
          linkOf={runningAt}
          columns={[
            { label: books ? '法人' : '病棟', cell: ({ name }) => name },
            { label: '件数', align: 'right', cell: (place) => count(place.running) },
          ]}
        />
      </Section>
    </Box>
  );
}
