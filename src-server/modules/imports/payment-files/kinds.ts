import { zenginStatementFile } from '@server/modules/collection/bank-transfers/statement-file';
import { transferNoticeFile } from '@server/modules/collection/bank-transfers/transfer-files';
import { debitResultFile } from '@server/modules/collection/debits/result-file';
import type { PaymentFileKind } from '@server/modules/billing/ledger/payment-file';
import { otherZengin } from './other-zengin';

/** A file is of the first kind that recognises it, and files are applied in this order. */
export const PAYMENT_FILE_KINDS: readonly PaymentFileKind[] = [
  debitResultFile,
  transferNoticeFile,
  zenginStatementFile,
  otherZengin,
];
