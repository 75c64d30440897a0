import type { ReactElement } from 'react';
import type { WardStay } from '@shared/api/stays/ward-board';
import { addDays, type IsoDate } from '@shared/japanese/calendar';
import { shortDateFrom } from '@shared/rules/far-dates';
import { isPlannedAbsence, isPlannedEnd } from '@shared/rules/ward-stay';
import { Hint, Row, SaveButton, type Entry, type PanelProps } from './parts';

/** What has been entered ahead, each with the entry that calls it off. */
export function plansOf({ exclusions, end_on }: WardStay, today: IsoDate): [words: string, change: Entry][] {
  const plans = exclusions
    .filter((exclusion) => isPlannedAbsence(exclusion, today))
    .map(({ id, start_on }): [string, Entry] => [
      `${shortDateFrom(today, addDays(start_on, -1))} からの外泊を中止`,
      { kind: 'call_off_absence', exclusion_id: id },
    ]);
  if (isPlannedEnd(end_on, today))
    plans.push([`${shortDateFrom(today, end_on)} の終了を中止`, { kind: 'call_off_end' }]);
  return plans;
}

export function CallOffPanel({ stay, today, save }: PanelProps): ReactElement {
  return (
    <>
      <Hint>
        中止すると、ふだんどおりの利用として請求します。日にちが変わった外泊は、中止してから入力し直します。
      </Hint>
      <Row>
        {plansOf(stay, today).map(([words, change]) => (
          <SaveButton key={words} onClick={() => save(change, words)}>
            {words}
          </SaveButton>
        ))}
      </Row>
    </>
  );
}
