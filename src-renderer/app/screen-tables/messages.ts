import type { Loader } from './loader';

export const messageComponents = {
  companychat: () => import('../../features/chat/chat-screen'),
  customerchat: () => import('../../features/chat/chat-screen'),
  restoinquiries: () => import('../../features/inquiries/inquiries-screen'),
  'restoinquiries.create': () => import('../../features/inquiries/create-inquiry-screen'),
  sharedInquiries: () => import('../../features/inquiries/shared-inquiries-screen'),
} satisfies Record<string, Loader>;
