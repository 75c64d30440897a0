import { getUnreadChat } from '@shared/api/messages/chat';
import type { Output } from '@shared/api/kit/endpoint';
import { useApi } from '../../platform/queries';

/** Undefined until it is known. */
export function useUnreadChat(): Output<typeof getUnreadChat>['data'] | undefined {
  return useApi(getUnreadChat, {}, { quiet: true, live: 'chat' }).data?.data;
}
