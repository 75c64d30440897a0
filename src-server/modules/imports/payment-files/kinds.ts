import { zenginStatementFile } from '../../bank-transfers/statement-file';
import { transferNoticeFile } from '../../bank-transfers/transfer-files';
import { debitResultFile } from '../../debits/result-file';
import type { PaymentFileKind } from '../../receivables/payment-file';
import { otherZengin } from './other-zengin';

/** A file is of the first kind that recognises it, and files are applied in this order. */
export const PAYMENT_FILE_KINDS: readonly PaymentFileKind[] = [
  debitResultFile,
  transferNoticeFile,
  zenginStatementFile,
  otherZengin,
];
