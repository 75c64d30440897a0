import { previewDeath, recordDeath, withdrawDeath } from './deaths/record-death';
import { leaveFacility, previewLeaving } from './leave-facility';
import { makeChange, previewChange } from './make-change';

export const changesUseCases = [
  previewChange,
  makeChange,
  previewDeath,
  recordDeath,
  withdrawDeath,
  previewLeaving,
  leaveFacility,
];
