import { Box, useTheme } from '@mui/material';
import type { ReactElement } from 'react';
import { useView } from '@renderer/platform/remembered';
import { DataTable } from '@renderer/ui/data-table';
import { TextLink } from '@renderer/ui/links';
import { Section } from '@renderer/ui/page';
import type { Dashboard } from '@shared/api/reports/reports';
import { figureLinks } from '@shared/screens/dashboard-links';
import { Age } from '@shared/enums/arrears';
import { formatNumber } from '@shared/japanese/format';
import { BarLinks, monthLabel, type Bar } from './bar-links';

export function Trends({
  dashboard: { use, places, running, books },
}: {
  dashboard: Dashboard;
}): ReactElement {
  const { palette } = useTheme();
  return (
    <Box
      sx={{ display: 'grid', gridTemplateColumns: 'repeat(auto-fit, minmax(min(420px, 100%), 1fr))', gap: 2 }}
    >
      {books && <Money books={books} />}
      <BarLinks
        title="利用のあった契約"
        unit="件"
        color={palette.info.main}
        bars={use.map(({ month, contracts }) => ({
          label: monthLabel(month),
          value: contracts,
          to: figureLinks.use(month),
        }))}
      />
      <Section
        title={books ? '継続中の契約が多い法人' : '病棟ごとの継続中の契約'}
        actions={
          <TextLink to={figureLinks.running()} underline="always" variant="body2" sx={{ py: 0.5 }}>
            全体 {formatNumber(running)}件
          </TextLink>
        }
        flush
      >
        <DataTable
          label="継続中の契約"
          rows={places}
          linkOf={({ id, name }) => (books ? figureLinks.facility(id) : figureLinks.ward(name))}
          columns={[
            { label: books ? '法人' : '病棟', cell: ({ name }) => name },
            { label: '件数', align: 'right', cell: (place) => `${formatNumber(place.running)}件` },
          ]}
        />
      </Section>
    </Box>
  );
}

function Money({ books }: { books: NonNullable<Dashboard['books']> }): ReactElement {
  const { palette } = useTheme();
  const { view } = useView();
  const whose = view === 'corporate' ? '法人請求' : '個人請求';
  const barsOf = (figure: 'billed' | 'collected' | 'unpaid'): Bar[] =>
    books[figure].map((yen) => ({
      label: monthLabel(yen.month),
      value: yen[view],
      to: figureLinks[figure](yen.month, view),
    }));
  return (
    <>
      <BarLinks title={`請求額（${whose}）`} unit="円" color={palette.primary.main} bars={barsOf('billed')} />
      <BarLinks
        title={`入金額（${whose}）`}
        unit="円"
        color={palette.success.main}
        bars={barsOf('collected')}
      />
      <BarLinks
        title={`請求月ごとの未入金（${whose}）`}
        unit="円"
        color={palette.secondary.main}
        bars={barsOf('unpaid')}
      />
      <BarLinks
        title="期限を過ぎた未収金（法人・個人の合計）"
        unit="円"
        color={palette.error.main}
        bars={books.ageing.map(({ age, amount }) => ({
          label: Age.labelOf(age),
          value: amount,
          to: figureLinks.arrears(age),
        }))}
      />
    </>
  );
}
