import { admitEmergency } from './applications/admit-emergency';
import { correctApplication } from './applications/correct-application';
import { decideApplication, decideApplications } from './applications/decide';
import { applications } from './applications/list-applications';
import { reviewApplication } from './applications/review-application';
import { printBlankForm, printForm, printLetters } from './documents/print';
import { acceptRequest, declineRequest, getRequest, withdrawRequest } from './requests/answer-request';
import { requests } from './requests/list-requests';

export const receptionUseCases = [
  ...applications,
  reviewApplication,
  decideApplication,
  decideApplications,
  correctApplication,
  admitEmergency,
  printBlankForm,
  printForm,
  printLetters,
  ...requests,
  getRequest,
  acceptRequest,
  declineRequest,
  withdrawRequest,
];
