import { Alert, Stack, Typography } from '@mui/material';
import { useState, type ReactElement } from 'react';
import { getMonths } from '@shared/api/billing/closing';
import { compareTotals, type Comparison } from '@shared/api/imports/comparison';
import { SheetKind } from '@shared/api/imports/mappings';
import { addMonths, monthsBetween, type Month } from '@shared/japanese/calendar';
import { formatMonth } from '@shared/japanese/format';
import { Findings } from '@renderer/entities/import/findings';
import { MappingStep } from '@renderer/entities/import/mapping-step';
import { Remarks } from '@renderer/entities/import/remarks';
import { useFiles, type Chosen } from '@renderer/entities/import/use-files';
import { call } from '@renderer/platform/api';
import { useApi } from '@renderer/platform/queries';
import { useSession } from '@renderer/platform/session';
import { Loaded } from '@renderer/ui/loaded';
import { Section } from '@renderer/ui/page';
import { Select } from '@renderer/ui/select';
import { ChosenFiles } from './chosen-files';
import { Differences } from './differences';

const EARLIER_MONTHS = 12;

/** Kept while the clerk is away at a contract's calendar, and compared again on coming back. */
let last: { month: Month; chosen: Chosen } | undefined;
useSession.subscribe((now, before) => {
  if (now.user?.id !== before.user?.id || now.user?.company.id !== before.user?.company.id) last = undefined;
});

export function CompareTab(): ReactElement {
  return (
    <Loaded query={useApi(getMonths, {})}>
      {({ data: { closed, next } }) => {
        const first = closed.at(-1)?.month ?? addMonths(next.month, -EARLIER_MONTHS);
        return <Compare months={monthsBetween(first, next.month).reverse()} next={next.month} />;
      }}
    </Loaded>
  );
}

async function compare(month: Month, chosen: Chosen): Promise<Comparison> {
  last = { month, chosen };
  return (await call(compareTotals, { ...chosen, month }, { progress: true })).data;
}

function Compare({ months, next }: { months: Month[]; next: Month }): ReactElement {
  const [month, setMonth] = useState(last?.month ?? next);
  return (
    <Stack spacing={2} useFlexGap>
      <Typography variant="body2">
        旧システムの契約番号と請求額（税込）の表を選ぶと、金額の違う契約を一覧にします。請求は変わりません。
      </Typography>
      <Select
        label="比べる月"
        value={month}
        options={months.map((value) => ({ value, label: formatMonth(value) }))}
        onChange={({ target }) => setMonth(target.value)}
        sx={{ width: 200, mt: 1 }}
      />
      <CompareMonth key={month} month={month} />
    </Stack>
  );
}

function CompareMonth({ month }: { month: Month }): ReactElement {
  const files = useFiles((chosen) => compare(month, chosen), last?.chosen);
  const { result, failure, answering } = files;

  function remove(file: File): void {
    last = undefined;
    files.remove(file);
  }

  return (
    <>
      <Section title="旧システムの請求額">
        <ChosenFiles {...files} remove={remove} hint="CSV・TSV・xlsx を選べます。" />
      </Section>
      {failure && <Alert severity="error">{failure}</Alert>}
      {result?.error_count === 0 && <Differences comparison={result} />}
      {result && (
        <>
          <MappingStep sheets={result.sheets} kinds={[SheetKind.totals]} answering={answering} />
          <Findings title="エラー" findings={result.errors} />
          <Remarks found={result} />
        </>
      )}
    </>
  );
}
