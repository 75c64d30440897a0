import { PARTNERS, Role } from '../enums/roles';

const menu = { group: '連絡' } as const;
const chat = { title: 'チャット', menu, back: 'contracts.edit', contractMenu: true, quiet: true } as const;

/** The part of the table in `screens.ts` for chat, inquiries and announcements. */
export const MESSAGE_SCREENS = {
  companychat: { ...chat, path: '/companychat/show', who: [Role.Syscon] },
  customerchat: { ...chat, path: '/customerchat/show', who: PARTNERS },
} as const;
