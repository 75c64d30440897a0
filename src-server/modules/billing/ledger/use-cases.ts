import { recordPayment } from './record-payment';
import { recordRefund } from './record-refund';
import { reverseEntry } from './reverse-entry';
import { writeOff } from './write-off';

export const receivablesUseCases = [recordPayment, recordRefund, writeOff, reverseEntry];
