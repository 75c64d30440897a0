import { choicesOf, defineEnum, type ValueOf } from './define';

/** Derived from the clock, never stored. */
export const AnnouncementState = defineEnum({
  draft: ['draft', '下書き'],
  scheduled: ['scheduled', '予約中'],
  published: ['published', '公開中'],
  expired: ['expired', '掲載終了'],
  withdrawn: ['withdrawn', '取り下げ'],
});
export type AnnouncementState = ValueOf<typeof AnnouncementState>;

/** Whether it has gone out and has not been taken back. */
export const isOut = (state: AnnouncementState): boolean => state === 'published' || state === 'expired';

export const Timing = defineEnum({
  draft: ['draft', '下書き（公開しない）'],
  now: ['now', 'すぐに公開'],
  scheduled: ['scheduled', '日時を指定して公開'],
});
export type Timing = ValueOf<typeof Timing>;

export const Reach = defineEnum({ all: ['all', 'すべての法人'], chosen: ['chosen', '法人を選ぶ'] });
export type Reach = ValueOf<typeof Reach>;

export const HalfHours = choicesOf(
  Array.from({ length: 48 }, (_, index) => {
    const time = `${String(Math.floor(index / 2)).padStart(2, '0')}:${index % 2 === 0 ? '00' : '30'}`;
    return { value: time, name: time, label: time };
  }),
);

export const READERS = { to_staff: '法人の職員', to_families: 'ご家族', to_office: '本社の職員' } as const;
export type Reader = keyof typeof READERS;

export function readersOf(flags: Record<Reader, boolean>): string {
  return (Object.keys(READERS) as Reader[])
    .flatMap((reader) => (flags[reader] ? READERS[reader] : []))
    .join('・');
}
