import type { ReactElement } from 'react';
import { create } from 'zustand';
import { persist } from 'zustand/middleware';
import { requests } from '@shared/api/families/requests';
import { RequestOrigin, RequestStatus } from '@shared/enums/contracts';
import { addDays, dateInJapan } from '@shared/japanese/calendar';
import { useApi } from '../../platform/queries';
import { Notice } from '../../ui/notice';
import { useUser } from '../login/login';

const NEWS_DAYS = 14;
const DECLINED = {
  status: RequestStatus.declined,
  origin: RequestOrigin.facility,
  sort: '-answered_at',
} as const;

/** By account, when the last answer that was acknowledged on this device was given. */
const useSeen = create(persist<Record<number, string>>(() => ({}), { name: 'hiyori.declined' }));

/** Tells a facility of its late entries that head office declined, oldest first, until each is acknowledged. */
export function DeclinedNotice(): ReactElement | null {
  const { id, customer } = useUser();
  const seen = useSeen((all) => all[id]) ?? '';
  const rows = useApi(requests.page, customer && DECLINED, { quiet: true, live: 'wards' }).data?.data ?? [];
  const since = addDays(dateInJapan(new Date()), -NEWS_DAYS);
  const news = rows.filter(
    ({ answered_at }) => answered_at !== null && answered_at > seen && answered_at > since,
  );
  const oldest = news.at(-1);
  if (!oldest) return null;
  const rest = news.length > 1 ? `（ほか${news.length - 1}件）` : '';
  return (
    <Notice actions={[{ label: '確認', run: () => useSeen.setState({ [id]: oldest.answered_at ?? '' }) }]}>
      {`本社が申請を却下しました${rest}。${oldest.user_name}さん：${oldest.summary.replaceAll('\n', '　')}\n理由：${oldest.answer ?? ''}`}
    </Notice>
  );
}
