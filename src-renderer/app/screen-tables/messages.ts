import type { Loader } from './loader';

export const messageComponents = {
  companychat: () => import('../../features/chat/chat-screen'),
  customerchat: () => import('../../features/chat/chat-screen'),
} satisfies Record<string, Loader>;
