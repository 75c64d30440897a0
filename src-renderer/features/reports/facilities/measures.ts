import type { MonthFigures, Trend } from '@shared/api/reports/facility-report';
import { formatNumber, formatYen } from '@shared/japanese/format';

const percent = (value: number): string => `${value.toFixed(1)}%`;

/** What the report shows, in order. Each is also a sort of its list. */
export const MEASURES = [
  { key: 'users', label: '利用者数', format: (value: number): string => `${formatNumber(value)}人` },
  { key: 'days', label: '利用日数', format: (value: number): string => `${formatNumber(value)}日` },
  { key: 'uptake', label: '利用率', format: percent },
  { key: 'sales', label: '売上', format: formatYen },
  { key: 'cost', label: '仕入', format: formatYen },
  { key: 'commission', label: '手数料', format: formatYen },
  { key: 'margin', label: '粗利', format: formatYen },
  { key: 'collection_rate', label: '回収率', format: percent },
  { key: 'arrears', label: '期限超過', format: formatYen },
] as const satisfies { key: keyof MonthFigures; label: string; format: (value: number) => string }[];

export type Measure = (typeof MEASURES)[number];

/** With no cost or commission in two years, their columns would be zeros and 粗利 would repeat 売上. */
export function measuresIn({ months }: Trend): Measure[] {
  const has = (key: 'cost' | 'commission'): boolean =>
    months.some(({ figures, last_year }) => Boolean(figures?.[key]) || Boolean(last_year?.[key]));
  const inUse: Partial<Record<Measure['key'], boolean>> = {
    cost: has('cost'),
    commission: has('commission'),
    margin: has('cost') || has('commission'),
  };
  return MEASURES.filter(({ key }) => inUse[key] ?? true);
}

export function shown({ key, format }: Measure, figures: MonthFigures | null): string {
  const value = figures?.[key] ?? null;
  return value === null ? '—' : format(value);
}
