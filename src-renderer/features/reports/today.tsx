import type { ReactElement } from 'react';
import { LastMonthNotice } from '@renderer/entities/usage/last-month-notice';
import { DeclinedNotice } from '@renderer/entities/ward/declined-notice';
import { useApi } from '@renderer/platform/queries';
import { Loaded } from '@renderer/ui/loaded';
import { getBoard } from '@shared/api/stays/ward-board';
import { formatDayWithWeekday } from '@shared/japanese/format';
import { pathTo } from '@shared/screens/screens';
import { ALL_WARDS, BOARD_FILTERS, BoardFilter } from '@shared/rules/ward-stay';
import { CountTile, Tiles } from './tile';

/** A facility's day, counted from the board itself. */
export function Today({ customerId }: { customerId: number }): ReactElement {
  const board = useApi(getBoard, { customer_id: customerId }, { live: 'wards' });
  const linkTo = (show: BoardFilter): string => pathTo('wardBoard', { ward_id: ALL_WARDS, show });
  return (
    <>
      <LastMonthNotice />
      <DeclinedNotice />
      <Loaded query={board}>
        {({ data: { stays, today } }) => (
          <Tiles title={`本日の病棟　${formatDayWithWeekday(today)}`}>
            {BoardFilter.options.map(({ value, label }) => (
              <CountTile
                key={value}
                label={label}
                unit="人"
                count={stays.filter((stay) => BOARD_FILTERS[value](stay, today)).length}
                calm={value !== BoardFilter.unsigned}
                to={linkTo(value)}
              />
            ))}
          </Tiles>
        )}
      </Loaded>
    </>
  );
}
