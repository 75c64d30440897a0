import { confirmContractEnds, confirmDetailEnds, previewEnd } from './confirm-ends';
import { contractEnds, detailEnds, getDetailEnd } from './list-ends';

export const endsUseCases = [
  ...contractEnds,
  ...detailEnds,
  getDetailEnd,
  previewEnd,
  confirmContractEnds,
  confirmDetailEnds,
];
