import NextIcon from '@mui/icons-material/ChevronRight';
import PreviousIcon from '@mui/icons-material/ChevronLeft';
import { Box, Button, IconButton, Popover, Stack } from '@mui/material';
import { lazy, Suspense, useState, type ReactElement } from 'react';
import { DeclinedNotice } from '@renderer/entities/ward/declined-notice';
import { FacilityPicker } from '@renderer/entities/ward/facility-picker';
import { usePlace } from '@renderer/entities/ward/use-place';
import { confirmDiscard, unsavedForms } from '@renderer/ui/form/unsaved';
import { Failure } from '@renderer/ui/loaded';
import { Page } from '@renderer/ui/page';
import { Select } from '@renderer/ui/select';
import { useFillsWindow } from '@renderer/ui/use-fills-window';
import { useUrlParams, type UrlChanges } from '@renderer/ui/url-params';
import type { Sheet } from '@shared/api/stays/distributions';
import { addDays } from '@shared/japanese/calendar';
import { formatDayWithWeekday } from '@shared/japanese/format';
import { ALL_WARDS } from '@shared/rules/ward-stay';
import { Blank } from '../blank';
import { SheetForm } from './sheet-form';
import { useSheet } from './use-sheet';

const Calendar = lazy(() => import('@renderer/ui/form/date-calendar'));

export default function SheetScreen(): ReactElement {
  const [, change] = useUrlParams();
  const place = usePlace();
  const { query, sheet } = useSheet(place);
  const fill = useFillsWindow();

  function go(changes: UrlChanges): void {
    if (unsavedForms.size === 0) change(changes);
    else void confirmDiscard().then((discard) => discard && change(changes));
  }

  return (
    <Page
      title="配布入力"
      actions={
        <>
          <FacilityPicker value={place?.customer_id} onChange={go} />
          {sheet && <WardSelect sheet={sheet} go={go} />}
          {sheet && <DaySwitch sheet={sheet} go={go} />}
        </>
      }
    >
      <Stack spacing={1.5} useFlexGap {...fill}>
        <DeclinedNotice />
        {query.isError && <Failure query={query} />}
        {sheet && (
          <SheetForm key={`${sheet.customer.id} ${sheet.ward_id ?? ''} ${sheet.date}`} sheet={sheet} />
        )}
        {!place && <Blank>法人を選んでください。</Blank>}
      </Stack>
    </Page>
  );
}

interface SwitchProps {
  sheet: Sheet;
  go: (changes: UrlChanges) => void;
}

function WardSelect({ sheet: { wards, ward_id, unplaced_count }, go }: SwitchProps): ReactElement {
  const unplaced =
    unplaced_count > 0 || ward_id === null ? [{ value: '', label: `病棟なし（${unplaced_count}人）` }] : [];
  return (
    <Select
      label="病棟"
      options={[...wards.map(({ id, name }) => ({ value: id, label: name })), ...unplaced]}
      value={ward_id ?? ''}
      onChange={({ target: { value } }) =>
        go({ ward_id: value || ALL_WARDS, unplaced: value === '' ? 'true' : null })
      }
      sx={{ minWidth: 160 }}
    />
  );
}

function DaySwitch({ sheet: { date, today }, go }: SwitchProps): ReactElement {
  const [anchor, setAnchor] = useState<Element | null>(null);
  return (
    <Box sx={{ display: 'flex', alignItems: 'center' }}>
      <IconButton aria-label="前の日" onClick={() => go({ date: addDays(date, -1) })}>
        <PreviousIcon />
      </IconButton>
      <Button
        color={date === today ? 'inherit' : 'secondary'}
        aria-haspopup="dialog"
        sx={{ fontSize: '1rem' }}
        onClick={({ currentTarget }) => setAnchor(currentTarget)}
      >
        {date.slice(0, 4) !== today.slice(0, 4) && `${date.slice(0, 4)}年`}
        {formatDayWithWeekday(date)}
      </Button>
      <IconButton aria-label="次の日" onClick={() => go({ date: addDays(date, 1) })}>
        <NextIcon />
      </IconButton>
      <Button variant="outlined" disabled={date === today} onClick={() => go({ date: null })}>
        今日
      </Button>
      <Popover
        open={anchor !== null}
        anchorEl={anchor}
        onClose={() => setAnchor(null)}
        anchorOrigin={{ vertical: 'bottom', horizontal: 'left' }}
      >
        <Suspense fallback={<Box sx={{ width: 320, height: 336 }} />}>
          <Calendar
            value={date}
            onPick={(picked) => {
              setAnchor(null);
              if (picked !== date) go({ date: picked });
            }}
          />
        </Suspense>
      </Popover>
    </Box>
  );
}
