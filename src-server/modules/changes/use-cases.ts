import { createContract } from './create-contract';
import { getOffer } from './get-offer';
import { leaveFacility, previewLeaving } from './leave-facility';
import { makeChange, previewChange } from './make-change';
import { previewContract } from './price-arrival';
import { previewDeath, recordDeath, withdrawDeath } from './record-death';

export const changesUseCases = [
  getOffer,
  previewContract,
  createContract,
  previewChange,
  makeChange,
  previewDeath,
  recordDeath,
  withdrawDeath,
  previewLeaving,
  leaveFacility,
];
