import type { UseQueryResult } from '@tanstack/react-query';
import { useEffect, useEffectEvent, useState } from 'react';
import { useNewDay } from '@renderer/entities/ward/use-new-day';
import { useForgetLostWard, type Place } from '@renderer/entities/ward/use-place';
import { useApi } from '@renderer/platform/queries';
import { unsavedForms } from '@renderer/ui/form/unsaved';
import { useUrlParams } from '@renderer/ui/url-params';
import { getSheet, type Sheet } from '@shared/api/stays/distributions';

/** The sheet that the address names. With no date it follows today, unless that would drop entries at midnight. */
export function useSheet(place: Place | null): { query: UseQueryResult; sheet: Sheet | undefined } {
  const [params, change] = useUrlParams();
  const input = place && { ...place, date: params.get('date'), unplaced: params.has('unplaced') };
  const query = useApi(getSheet, input, { live: 'wards' });
  useForgetLostWard(query.error);
  useNewDay(() => place && query.refetch());
  const read = query.data?.data;
  const [sheet, setSheet] = useState(read);

  const overtaken =
    !params.has('date') && read && sheet && read.today !== sheet.today && unsavedForms.size > 0;
  if (read && read !== sheet && !overtaken) setSheet(read);
  const stayOnDay = useEffectEvent(() => change({ date: sheet?.date ?? null }));
  useEffect(() => {
    if (overtaken) stayOnDay();
  }, [overtaken]);
  return { query, sheet: place ? sheet : undefined };
}
