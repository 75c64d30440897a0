import { PARTNERS, Role } from '../enums/roles';

const menu = { group: '連絡' } as const;
const chat = { title: 'チャット', menu, back: 'contracts.edit', contractMenu: true, quiet: true } as const;

/** The part of the table in `screens.ts` for chat, inquiries and announcements. */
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
} as const;
