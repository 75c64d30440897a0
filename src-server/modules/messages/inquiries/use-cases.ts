import {
  getInquiry,
  getInquiryOwners,
  getInquiryPerson,
  listInquiries,
  listSharedInquiries,
} from './read-inquiries';
import { createInquiry, updateInquiry } from './save-inquiry';

export const inquiriesUseCases = [
  ...listInquiries,
  ...listSharedInquiries,
  getInquiry,
  getInquiryPerson,
  getInquiryOwners,
  createInquiry,
  updateInquiry,
];
