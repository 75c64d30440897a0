import { getOwnThreads, getUnreadChat, listThreads } from './list-threads';
import { getChatPlaces, openFacilityThread, openFamilyThread, openOwnThread } from './open-thread';
import { getMessages, getThread } from './read-thread';
import { markRead, sendMessage } from './send-message';

export const chatUseCases = [
  ...listThreads,
  getOwnThreads,
  getUnreadChat,
  getChatPlaces,
  openFamilyThread,
  openFacilityThread,
  openOwnThread,
  getThread,
  getMessages,
  sendMessage,
  markRead,
];
