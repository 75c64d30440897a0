import { createContract } from '../contracts/create-contract';
import { getOffer } from '../contracts/get-offer';
import { leaveFacility, previewLeaving } from './leave-facility';
import { makeChange, previewChange } from './make-change';
import { previewContract } from '../contracts/price-arrival';
import { previewDeath, recordDeath, withdrawDeath } from './deaths/record-death';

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
