import { Box, Button, ButtonGroup, Typography } from '@mui/material';
import type { ReactElement } from 'react';
import { useUser } from '@renderer/entities/login/login';
import { FacilityPicker } from '@renderer/entities/ward/facility-picker';
import { useApi } from '@renderer/platform/queries';
import { DataTable } from '@renderer/ui/data-table';
import { DownloadButton } from '@renderer/ui/download-button';
import { ChoiceFilter, DateFilter } from '@renderer/ui/list/filters';
import { Loaded } from '@renderer/ui/loaded';
import { Page, Section } from '@renderer/ui/page';
import { PrintButton } from '@renderer/ui/print-button';
import { useUrlParams } from '@renderer/ui/url-params';
import {
  exportTotals,
  getPickingList,
  getTotals,
  type Total,
  type Totals,
} from '@shared/api/stays/distributions';
import { addDays, addMonths, firstDayOf, lastDayOf, monthOf, type IsoDate } from '@shared/japanese/calendar';
import { formatDate, formatNumber } from '@shared/japanese/format';
import { Blank } from './blank';

function periodsAround(today: IsoDate): Record<string, { from: IsoDate; to: IsoDate }> {
  const tomorrow = addDays(today, 1);
  const [month, previous] = [monthOf(today), addMonths(monthOf(today), -1)];
  return {
    今日: { from: today, to: today },
    明日: { from: tomorrow, to: tomorrow },
    明日から7日間: { from: tomorrow, to: addDays(today, 7) },
    今月: { from: firstDayOf(month), to: lastDayOf(month) },
    先月: { from: firstDayOf(previous), to: lastDayOf(previous) },
  };
}

export default function TotalsScreen(): ReactElement {
  const [params, change] = useUrlParams();
  const input = Object.fromEntries(params);
  const ready = useUser().customer !== null || params.has('customer_id') || params.has('ward_id');
  const query = useApi(getTotals, ready ? input : null, { keepPrevious: ready, live: 'wards' });
  const totals = query.data?.data;

  return (
    <Page
      title="配布集計"
      narrow
      actions={
        totals && (
          <>
            <DownloadButton endpoint={exportTotals} input={input}>
              CSV
            </DownloadButton>
            <DownloadButton endpoint={getPickingList} input={input}>
              PDFを保存
            </DownloadButton>
            <PrintButton endpoint={getPickingList} input={input} variant="contained">
              ピッキングリストを印刷
            </PrintButton>
          </>
        )
      }
    >
      <Box sx={{ display: 'flex', alignItems: 'center', flexWrap: 'wrap', gap: 1.5 }}>
        <FacilityPicker value={Number(params.get('customer_id')) || totals?.customer.id} onChange={change} />
        {totals && (
          <ChoiceFilter
            name="ward_id"
            label="病棟"
            options={totals.wards.map(({ id, name }) => ({ value: id, label: name }))}
          />
        )}
        <DateFilter name="from" label="開始日" fallback={totals?.from} />
        <DateFilter name="to" label="終了日" fallback={totals?.to} />
        {totals && (
          <ButtonGroup aria-label="期間">
            {Object.entries(periodsAround(totals.today)).map(([label, period]) => {
              const chosen = period.from === totals.from && period.to === totals.to;
              return (
                <Button
                  key={label}
                  aria-pressed={chosen}
                  onClick={() => change(period)}
                  sx={{ minHeight: 40, bgcolor: chosen ? 'primary.light' : 'background.paper' }}
                >
                  {label}
                </Button>
              );
            })}
          </ButtonGroup>
        )}
      </Box>
      {ready ? (
        <Loaded query={query}>{({ data }) => <Tables {...data} />}</Loaded>
      ) : (
        <Blank>法人を選んでください。</Blank>
      )}
    </Page>
  );
}

function Tables({ from, to, by_ward, overall }: Totals): ReactElement {
  if (by_ward.length === 0) return <Blank>この期間の予定と配布はありません。</Blank>;
  return (
    <>
      <Typography variant="body2" color="textSecondary">
        {from === to ? formatDate(from) : `${formatDate(from)}〜${formatDate(to)}`}
        の集計です。予定は契約の日額メニューの数量で、外泊・他院入院の日を除きます。
      </Typography>
      {by_ward.length > 1 && <TotalTable title="合計" totals={overall} />}
      {by_ward.map(({ ward_name, totals }) => (
        <TotalTable key={ward_name} title={ward_name} totals={totals} />
      ))}
    </>
  );
}

/** Fixed, so that every ward's figures stand under the total's. */
const ALIGNED = {
  '& table': { tableLayout: 'fixed' },
  '& th:first-of-type': { width: '40%' },
  '& th:nth-of-type(2)': { width: '18%' },
};

function TotalTable({ title, totals }: { title: string; totals: readonly Total[] }): ReactElement {
  return (
    <Section title={title} flush>
      <Box sx={ALIGNED}>
        <DataTable
          label={`${title}の配布`}
          rows={totals}
          columns={[
            { label: '品物', cell: (row) => row.menu_name },
            { label: '規格', cell: (row) => row.spec_name },
            { label: '予定', align: 'right', cell: (row) => formatNumber(row.planned) },
            { label: '配布済み', align: 'right', cell: (row) => formatNumber(row.handed) },
            {
              label: '未配布',
              align: 'right',
              cell: (row) => <strong>{formatNumber(row.remaining)}</strong>,
            },
          ]}
        />
      </Box>
    </Section>
  );
}
