import { expect, it } from 'vitest';
import { ExclusionReason } from '../enums/contracts';
import { describeLastBilled } from './exclusions';

it('names the last day that is charged when a stay ends during an exclusion', () => {
  const exclusions = [
    { start_on: '2026-10-08', end_on: '2026-10-10', reason: ExclusionReason.otherHospital },
    { start_on: '2026-10-11', end_on: null, reason: ExclusionReason.absence },
  ];
  const words = (start_on, end) => describeLastBilled({ start_on, exclusions }, end, String);
  expect(words('2026-10-01', '2026-10-07')).toBe('この日の分まで請求します。');
  expect(words('2026-10-01', '2026-10-14')).toContain('（外泊）のため、日額は2026-10-07の分まで');
  expect(words('2026-10-08', '2026-10-14')).toContain('請求はありません');
});
