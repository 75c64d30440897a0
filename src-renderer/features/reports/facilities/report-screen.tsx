import { Box, Typography } from '@mui/material';
import type { ReactElement } from 'react';
import { facilityReport, getTrend, TREND_MONTHS, type Trend } from '@shared/api/reports/facility-report';
import { addMonths, monthsBetween, type Month } from '@shared/japanese/calendar';
import { formatMonth } from '@shared/japanese/format';
import { present, unique } from '@shared/kit/collections';
import { Figures } from '@renderer/ui/figures';
import { Page, Section } from '@renderer/ui/page';
import { Select } from '@renderer/ui/select';
import { CustomerFilter } from '@renderer/entities/customer/customer-picker';
import { DownloadButton } from '@renderer/ui/download-button';
import { Loaded } from '@renderer/ui/loaded';
import { useApi } from '@renderer/platform/queries';
import { useUrlParams } from '@renderer/ui/url-params';
import { measuresIn, shown, type Measure } from './measures';
import { FacilityList, MonthTable } from './report-list';
import { TrendChart } from './trend-chart';

export default function ReportScreen(): ReactElement {
  const [params, change] = useUrlParams();
  const customer_id = params.get('customer_id');
  const query = useApi(getTrend, { month: params.get('month'), customer_id }, { keepPrevious: true });
  const closed = query.data?.data.closed;
  const month = query.data?.data.months.at(-1)?.month;

  return (
    <Page
      title="法人別の実績"
      actions={
        closed &&
        month && (
          <>
            <CustomerFilter />
            <Select
              label="利用月"
              value={month}
              options={unique([...monthsBetween(closed.first, closed.last).reverse(), month]).map(
                (value) => ({ value, label: formatMonth(value) }),
              )}
              onChange={({ target }) => change({ month: target.value, page: null })}
              sx={{ width: 150 }}
            />
            <DownloadButton
              endpoint={facilityReport.csv}
              input={{ customer_id, month, from_month: addMonths(month, 1 - TREND_MONTHS), sort: 'month' }}
            >
              {TREND_MONTHS}か月分のCSV
            </DownloadButton>
          </>
        )
      }
    >
      <Loaded query={query}>
        {({ data }) =>
          closed && month ? (
            <>
              <Summary trend={data} month={month} />
              {customer_id ? (
                <MonthTable
                  customerId={Number(customer_id)}
                  from={addMonths(month, 1 - TREND_MONTHS)}
                  to={month}
                  measures={measuresIn(data)}
                />
              ) : (
                <FacilityList month={month} measures={measuresIn(data)} />
              )}
              <Typography variant="caption" color="textSecondary">
                売上・仕入・手数料・粗利は税抜で、過去の月の調整は、それを請求した月に入ります。仕入単価のないメニューの仕入は0円です。回収率と期限超過は、その月の請求書（税込）の今日の状況です。
              </Typography>
            </>
          ) : (
            <Typography variant="body2" color="textSecondary">
              最初の月を締めると表示されます。
            </Typography>
          )
        }
      </Loaded>
    </Page>
  );
}

function Summary({ trend, month }: { trend: Trend; month: Month }): ReactElement {
  const { customer_name, months } = trend;
  const [params, change] = useUrlParams();
  const { figures = null, last_year = null } = months.at(-1) ?? {};
  const measures = measuresIn(trend).filter(({ key }) => key !== 'uptake' || customer_name !== null);
  const named = (key: string | null): Measure | undefined => measures.find((measure) => measure.key === key);
  const chosen = named(params.get('chart')) ?? named('margin') ?? present(named('users'));

  return (
    <>
      <Section title={`${customer_name ?? '全法人'} ${formatMonth(month)}`}>
        <Box sx={{ '& dl': { columnGap: 4 }, '& dd > :first-of-type': { fontSize: '1.25rem' } }}>
          <Figures
            items={Object.fromEntries(
              measures.map((measure) => [
                measure.label,
                { value: shown(measure, figures), note: last_year && `前年 ${shown(measure, last_year)}` },
              ]),
            )}
          />
        </Box>
      </Section>
      <Box
        sx={{
          display: 'grid',
          gridTemplateColumns: 'repeat(auto-fit, minmax(min(420px, 100%), 1fr))',
          gap: 2,
        }}
      >
        <TrendChart title="売上の推移" measure={present(named('sales'))} months={months} />
        <TrendChart
          title={`${chosen.label}の推移`}
          measure={chosen}
          months={months}
          actions={
            <Select
              unseenLabel="グラフの項目"
              value={chosen.key}
              options={measures
                .filter(({ key }) => key !== 'sales')
                .map(({ key, label }) => ({ value: key, label }))}
              onChange={({ target }) => change({ chart: target.value })}
              sx={{ width: 130 }}
            />
          }
        />
      </Box>
    </>
  );
}
