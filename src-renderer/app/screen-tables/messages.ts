import type { Loader } from './loader';

export const messageComponents = {
  companychat: () => import('../../features/chat/chat-screen'),
  customerchat: () => import('../../features/chat/chat-screen'),
  restoinquiries: () => import('../../features/inquiries/inquiries-screen'),
  'restoinquiries.create': () => import('../../features/inquiries/create-inquiry-screen'),
  sharedInquiries: () => import('../../features/inquiries/shared-inquiries-screen'),
  'announcement.history': () => import('../../features/announcements/history-screen'),
  'announcement.show': () => import('../../features/announcements/read-screen'),
  'announcement.index': () => import('../../features/announcements/list-screen'),
  'announcement.create': () => import('../../features/announcements/create-screen'),
  'announcement.edit': () => import('../../features/announcements/edit-screen'),
  notificationrevres: () => import('../../features/notices/notices-screen'),
} satisfies Record<string, Loader>;
