import { Box, Typography } from '@mui/material';
import type { ReactElement } from 'react';
import { relations } from '@shared/api/masters/partners';
import { facilityReport, type FacilityMonth } from '@shared/api/reports/facility-report';
import { CustomerType } from '@shared/enums/office';
import type { Month } from '@shared/japanese/calendar';
import { formatMonth } from '@shared/japanese/format';
import { pathTo } from '@shared/screens/screens';
import { ChoiceFilter, FlagFilter } from '@renderer/ui/list/filters';
import { DataTable, type Column } from '@renderer/ui/data-table';
import { ListView } from '@renderer/ui/list/list-view';
import { Loaded } from '@renderer/ui/loaded';
import { PickerFilter } from '@renderer/ui/list/picker-filter';
import { Section } from '@renderer/ui/page';
import { masterSource } from '@renderer/entities/master/master-source';
import { useApi } from '@renderer/platform/queries';
import { shown, type Measure } from './measures';

const relationSource = masterSource(relations, { with_retired: true });

function Figure({ measure, row }: { measure: Measure; row: FacilityMonth }): ReactElement {
  const isLoss = measure.key === 'margin' && row.margin < 0;
  return (
    <>
      <Box sx={isLoss ? { color: 'error.main', fontWeight: 700 } : undefined}>
        {measure.key === 'uptake' && row.uptake_basis && (
          <Typography variant="caption" color="textSecondary">
            {row.uptake_basis === 'census' ? '在院比 ' : '病床比 '}
          </Typography>
        )}
        {shown(measure, row)}
      </Box>
      {row.last_year && (
        <Typography variant="caption" component="div" color="textSecondary">
          前年 {shown(measure, row.last_year)}
        </Typography>
      )}
    </>
  );
}

const columnOf = (measure: Measure): Column<FacilityMonth, Measure['key']> => ({
  label: measure.label,
  sort: measure.key,
  align: 'right',
  nowrap: true,
  cell: (row) => <Figure measure={measure} row={row} />,
});

/** Every facility in one month. */
export function FacilityList({ month, measures }: { month: Month; measures: Measure[] }): ReactElement {
  return (
    <ListView
      list={facilityReport}
      fixed={{ month }}
      searchHint="法人名・コード"
      filters={
        <>
          <ChoiceFilter name="customer_type" label="種別" options={CustomerType.options} />
          <PickerFilter name="relation_id" label="関係会社" source={relationSource} />
          {measures.some(({ key }) => key === 'margin') && <FlagFilter name="losing" label="赤字のみ" />}
        </>
      }
      empty="この月の実績はありません。"
      linkOf={({ customer_id }) => pathTo('report', { customer_id, month })}
      columns={[{ label: '法人', cell: (row) => row.customer_name }, ...measures.map(columnOf)]}
    />
  );
}

/** One facility's months, newest first. */
export function MonthTable({
  customerId,
  from,
  to,
  measures,
}: {
  customerId: number;
  from: Month;
  to: Month;
  measures: Measure[];
}): ReactElement {
  const query = useApi(facilityReport.page, {
    customer_id: customerId,
    from_month: from,
    month: to,
    sort: '-month',
  });
  return (
    <Section title="月ごとの実績" flush>
      <Loaded query={query}>
        {({ data }) => (
          <DataTable
            label="月ごとの実績"
            rows={data}
            empty="この期間の実績はありません。"
            columns={[
              { label: '利用月', nowrap: true, cell: (row) => formatMonth(row.month) },
              ...measures.map(columnOf),
            ]}
          />
        )}
      </Loaded>
    </Section>
  );
}
