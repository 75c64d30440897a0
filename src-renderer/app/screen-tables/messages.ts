import type { Loader } from './loader';

export const messageComponents = {
  companychat: () => import('../../features/messages/chat/chat-screen'),
  customerchat: () => import('../../features/messages/chat/chat-screen'),
  restoinquiries: () => import('../../features/messages/inquiries/inquiries-screen'),
  'restoinquiries.create': () => import('../../features/messages/inquiries/create-inquiry-screen'),
  sharedInquiries: () => import('../../features/messages/inquiries/shared-inquiries-screen'),
  'announcement.history': () => import('../../features/messages/announcements/history-screen'),
  'announcement.show': () => import('../../features/messages/announcements/read-screen'),
  'announcement.index': () => import('../../features/messages/announcements/list-screen'),
  'announcement.create': () => import('../../features/messages/announcements/create-screen'),
  'announcement.edit': () => import('../../features/messages/announcements/edit-screen'),
  notificationrevres: () => import('../../features/messages/notices/notices-screen'),
} satisfies Record<string, Loader>;
