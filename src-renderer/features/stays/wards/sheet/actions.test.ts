import { expect, it } from 'vitest';
import { ExclusionReason } from '@shared/enums/contracts';
import { actionsFor } from './actions';

it('offers an absence and its return beside an exclusion that has no end', () => {
  const waiver = { id: 1, reason: ExclusionReason.paidByFacility, start_on: '2026-10-05', end_on: null };
  const absence = { id: 2, reason: ExclusionReason.absence, start_on: '2026-10-19', end_on: null };
  const offered = (...exclusions) =>
    actionsFor({ start_on: '2026-10-01', end_on: null, exclusions }, '2026-10-20', '2026-10-20').map(
      ({ label, exclusion }) => [label, exclusion?.id].join(''),
    );
  expect(offered(waiver)).toEqual(expect.arrayContaining(['外泊', '請求の再開1']));
  expect(offered(waiver, absence)).toEqual(expect.arrayContaining(['戻り2', '請求の再開1']));
});
