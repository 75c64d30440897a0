import type { ReactElement } from 'react';
import { SelectInput } from '@renderer/ui/form/inputs';
import type { InputProps } from '@renderer/ui/form/use-field';
import { addDays, type IsoDate } from '@shared/japanese/calendar';
import { formatDayWithWeekday } from '@shared/japanese/format';

interface DayInputProps extends InputProps {
  /** By the server's clock. */
  today: IsoDate;
  from: IsoDate;
  to: IsoDate;
}

function labelOf(date: IsoDate, today: IsoDate): string {
  const near = { [addDays(today, -1)]: ' 昨日', [today]: ' 今日', [addDays(today, 1)]: ' 明日' }[date] ?? '';
  const year = date.slice(0, 4) === today.slice(0, 4) ? '' : `${date.slice(0, 4)}年`;
  return year + formatDayWithWeekday(date) + near;
}

/** A day near today, from the phone's own list. Only days that are allowed can be picked. */
export function DayInput({ today, from, to, ...props }: DayInputProps): ReactElement {
  const options = [];
  for (let date = from; date <= to; date = addDays(date, 1))
    options.push({ value: date, label: labelOf(date, today) });
  return <SelectInput required {...props} options={options} />;
}
