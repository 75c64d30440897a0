import { defineEnum, type ValueOf } from './define';
import { FAMILIES, PARTNERS, Role } from './roles';

export const ChatSide = defineEnum({
  office: ['office', '本社'],
  facility: ['facility', '法人'],
  family: ['family', 'ご家族'],
});
export type ChatSide = ValueOf<typeof ChatSide>;

/** The two sides of a thread. The third never sees it. */
export const ThreadKind = defineEnum({
  officeFamily: ['office_family', '本社とご家族'],
  officeFacility: ['office_facility', '本社と法人'],
  facilityFamily: ['facility_family', '法人とご家族'],
});
export type ThreadKind = ValueOf<typeof ThreadKind>;

export const SIDES_OF: Record<ThreadKind, readonly [ChatSide, ChatSide]> = {
  office_family: ['office', 'family'],
  office_facility: ['office', 'facility'],
  facility_family: ['facility', 'family'],
};

export function otherSide(kind: ThreadKind, side: ChatSide): ChatSide {
  const [first, second] = SIDES_OF[kind];
  return side === first ? second : first;
}

export function sideOf(role: Role): ChatSide {
  if (FAMILIES.includes(role)) return 'family';
  return PARTNERS.includes(role) ? 'facility' : 'office';
}

export const CHAT_STAFF: readonly Role[] = [Role.Syscon, ...PARTNERS];
export const CHATTERS: readonly Role[] = [...CHAT_STAFF, ...FAMILIES];

/** `unanswered` keeps a thread in sight after one colleague has read it for all. */
export const ThreadState = defineEnum({ unread: ['unread', '未読'], unanswered: ['unanswered', '未返信'] });
export type ThreadState = ValueOf<typeof ThreadState>;
