import { AdapterDayjs } from '@mui/x-date-pickers/AdapterDayjs';
import { DateCalendar } from '@mui/x-date-pickers/DateCalendar';
import { jaJP } from '@mui/x-date-pickers/locales';
import { LocalizationProvider } from '@mui/x-date-pickers/LocalizationProvider';
import dayjs from 'dayjs';
import 'dayjs/locale/ja';
import type { ReactElement } from 'react';
import { dateInJapan, type IsoDate } from '@shared/japanese/calendar';

/** Dates go in and out as text, so the browser's time zone cannot move them. */
export default function Calendar({
  value,
  onPick,
}: {
  value: IsoDate | null;
  onPick: (date: IsoDate) => void;
}): ReactElement {
  return (
    <LocalizationProvider
      dateAdapter={AdapterDayjs}
      adapterLocale="ja"
      localeText={jaJP.components.MuiLocalizationProvider.defaultProps.localeText}
    >
      <DateCalendar
        autoFocus
        defaultValue={value === null ? null : dayjs(value)}
        referenceDate={dayjs(dateInJapan(new Date()))}
        onChange={(day, state) => {
          if (day && state === 'finish') onPick(day.format('YYYY-MM-DD'));
        }}
        slotProps={{ calendarHeader: { format: 'YYYY年M月' } }}
      />
    </LocalizationProvider>
  );
}
