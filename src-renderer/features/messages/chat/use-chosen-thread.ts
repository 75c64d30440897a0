import { ApiError } from '@renderer/platform/api-error';
import { useApi } from '@renderer/platform/queries';
import { useUrlParams } from '@renderer/ui/url-params';
import { getThread, openFacilityThread, openFamilyThread, type Thread } from '@shared/api/messages/chat';

/** Clears every part of the address that names a thread. */
export const NO_THREAD = {
  thread: null,
  type_from: null,
  user_id: null,
  contract_id: null,
  customer_id: null,
  ward_id: null,
};

export interface Chosen {
  thread: Thread | undefined;
  error: Error | null;
  retry: () => unknown;
}

/** The thread that the address names, by its id or by whom it is with. Null when it names none. */
export function useChosenThread(): Chosen | null {
  const [params] = useUrlParams();
  const { thread, type_from, user_id, contract_id, customer_id, ward_id } = Object.fromEntries(params);
  const withFacility = !thread && type_from === 'customer';
  const withFamily = !thread && !withFacility && Boolean(user_id ?? contract_id);
  const options = { quiet: true, fresh: true };
  const family = useApi(openFamilyThread, withFamily ? { person_id: user_id, contract_id } : null, options);
  const facility = useApi(
    openFacilityThread,
    withFacility ? { customer_id, ward_id, contract_id } : null,
    options,
  );

  const opened = withFacility ? facility : family;
  const id = thread ?? opened.data?.data.id;
  const found = useApi(getThread, id === undefined ? null : { id }, { ...options, live: 'chat' });
  if (id === undefined)
    return withFacility || withFamily
      ? { thread: undefined, error: opened.error, retry: opened.refetch }
      : null;
  const lost = found.error instanceof ApiError && found.error.status === 404;
  return { thread: lost ? undefined : found.data?.data, error: found.error, retry: found.refetch };
}
