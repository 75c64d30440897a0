import { issuers } from './issuers';
import { getPaymentTypes } from './payment-types';
import { getEnums, getSession, getSystemStatus, getThresholdDay } from './read-company';
import { updateIssuer } from './update-issuer';

import { getFees, saveFee, withdrawFee } from './fees';
import { getDisclosure, saveDisclosure } from './disclosure';

export const companyUseCases = [
  getEnums,
  getSystemStatus,
  getSession,
  getThresholdDay,
  getPaymentTypes,
  updateIssuer,
  ...issuers,
  getDisclosure,
  saveDisclosure,
  getFees,
  saveFee,
  withdrawFee,
];
