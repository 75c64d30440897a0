import { issuers } from './issuers';
import { getPaymentTypes } from './payment-types';
import { getEnums, getSession, getSystemStatus, getThresholdDay } from './read-company';
import { updateIssuer } from './update-issuer';

export const companyUseCases = [
  getEnums,
  getSystemStatus,
  getSession,
  getThresholdDay,
  getPaymentTypes,
  updateIssuer,
  ...issuers,
];
