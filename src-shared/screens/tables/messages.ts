import { HEAD_OFFICE, PARTNERS, Role, STAFF } from '../../enums/roles';

const menu = { group: '連絡' } as const;
const chat = { title: 'チャット', menu, back: 'contracts.edit', contractMenu: true, quiet: true } as const;

/** The part of the table in `screens.ts` for chat, inquiries, announcements and scheduled notices. */
export const MESSAGE_SCREENS = {
  companychat: { ...chat, path: '/companychat/show', who: [Role.Syscon] },
  customerchat: { ...chat, path: '/customerchat/show', who: PARTNERS },

  restoinquiries: {
    path: '/restoinquiries/:userCode?',
    who: [Role.Syscon],
    title: '問い合わせ',
    menu,
    back: 'contracts.edit',
    contractMenu: true,
  },
  'restoinquiries.create': {
    path: '/restoinquiries/create',
    who: [Role.Syscon],
    title: '問い合わせの記録',
    back: 'restoinquiries',
    contractMenu: true,
  },
  sharedInquiries: { path: '/shared-inquiries', who: PARTNERS, title: '本社が受けた問い合わせ', menu },

  'announcement.history': { path: '/announcement/history', who: STAFF, title: 'お知らせ', menu },
  'announcement.show': {
    path: '/announcement/history/:id',
    who: STAFF,
    title: 'お知らせの内容',
    back: 'announcement.history',
  },
  'announcement.index': { path: '/announcement', who: HEAD_OFFICE, title: 'お知らせの配信', menu },
  'announcement.create': {
    path: '/announcement/create',
    who: HEAD_OFFICE,
    title: 'お知らせの作成',
    back: 'announcement.index',
  },
  'announcement.edit': {
    path: '/announcement/:id',
    who: HEAD_OFFICE,
    title: 'お知らせの編集',
    back: 'announcement.index',
  },

  notificationrevres: { path: '/notificationrevres', who: HEAD_OFFICE, title: '予約通知', menu },
} as const;
