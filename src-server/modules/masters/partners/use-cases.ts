import {
  addCommissionRule,
  correctCommissionRule,
  getCommissionRules,
  withdrawCommissionRule,
} from './commission-rules';
import { customers } from './customers';
import { relations } from './relations';
import { replaceEntryCode } from './replace-entry-code';
import { wards } from './wards';

export const partnersUseCases = [
  ...relations,
  ...customers,
  ...wards,
  replaceEntryCode,
  getCommissionRules,
  addCommissionRule,
  correctCommissionRule,
  withdrawCommissionRule,
];
