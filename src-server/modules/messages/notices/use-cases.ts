import { markHandled, resendDelivery } from './failures';
import { deliveries } from './list-deliveries';
import { notices } from './list-notices';
import { previewNotice } from './preview-notice';
import { cancelNotice, scheduleNotice } from './schedule-notice';
import { getTemplates, saveTemplate } from './templates';

export const noticesUseCases = [
  getTemplates,
  saveTemplate,
  previewNotice,
  scheduleNotice,
  cancelNotice,
  ...notices,
  ...deliveries,
  resendDelivery,
  markHandled,
];
