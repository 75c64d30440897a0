import type { UseQueryResult } from '@tanstack/react-query';
import { useEffect, useEffectEvent, useState } from 'react';
import { useApi } from '@renderer/platform/queries';
import { unsavedForms } from '@renderer/ui/form/unsaved';
import { useUrlParams } from '@renderer/ui/url-params';
import { getSheet, type Sheet } from '@shared/api/distributions';

/** The sheet that the address names. With no date it follows today, unless that would drop entries at midnight. */
export function useSheet(ready: boolean): { query: UseQueryResult; sheet: Sheet | undefined } {
  const [params, change] = useUrlParams();
  const query = useApi(getSheet, ready ? Object.fromEntries(params) : null, { live: 'wards' });
  const read = query.data?.data;
  const [sheet, setSheet] = useState(read);

  const overtaken =
    !params.has('date') && read && sheet && read.today !== sheet.today && unsavedForms.size > 0;
  if (read && read !== sheet && !overtaken) setSheet(read);
  const stayOnDay = useEffectEvent(() => change({ date: sheet?.date ?? null }));
  useEffect(() => {
    if (overtaken) stayOnDay();
  }, [overtaken]);
  return { query, sheet: ready ? sheet : undefined };
}
