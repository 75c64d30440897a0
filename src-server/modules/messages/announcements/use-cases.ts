import { countReaders } from './audience';
import { getAnnouncement, listAnnouncements } from './list-announcements';
import {
  getReceivedAnnouncement,
  getUnreadAnnouncements,
  listReceived,
  markAnnouncementRead,
} from './receive-announcements';
import { createAnnouncement, updateAnnouncement, withdrawAnnouncement } from './save-announcement';

export const announcementsUseCases = [
  ...listAnnouncements,
  getAnnouncement,
  countReaders,
  createAnnouncement,
  updateAnnouncement,
  withdrawAnnouncement,
  ...listReceived,
  getReceivedAnnouncement,
  getUnreadAnnouncements,
  markAnnouncementRead,
];
