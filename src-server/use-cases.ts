import { returnDeposit, takeDeposit } from './modules/billing/deposits/move-deposit';
import { recordPayment } from './modules/billing/ledger/record-payment';
import { recordRefund } from './modules/billing/ledger/record-refund';
import { reverseEntry } from './modules/billing/ledger/reverse-entry';
import { writeOff } from './modules/billing/ledger/write-off';
import { writeOffArrears } from './modules/collection/arrears/write-off-arrears';
import { makeChange } from './modules/stays/changes/make-change';
import { payersUseCases } from '@server/modules/billing/payers/use-cases';
import { settlementUseCases } from '@server/modules/billing/settlement/use-cases';
import { depositsUseCases } from '@server/modules/billing/deposits/use-cases';
import { censusUseCases } from '@server/modules/stays/census/use-cases';
import { suppliersUseCases } from '@server/modules/billing/suppliers/use-cases';
import { approvalsUseCases } from '@server/modules/office/approvals/use-cases';
import { monthEndUseCases } from '@server/modules/billing/month-end/use-cases';
import { revisionsUseCases } from '@server/modules/messages/revisions/use-cases';
import type { UseCase } from './core/use-case';
import { jobs } from './jobs/jobs';
import { chargesUseCases } from './modules/billing/charges/use-cases';
import { closingUseCases } from './modules/billing/closing/use-cases';
import { invoicesUseCases } from './modules/billing/invoices/use-cases';
import { journalUseCases } from './modules/billing/journal/use-cases';
import { ledgerUseCases } from './modules/billing/ledger/use-cases';
import { receiptsUseCases } from './modules/billing/receipts/use-cases';
import { statementsUseCases } from './modules/billing/statements/use-cases';
import { verifyUseCases } from './modules/billing/verify/use-cases';
import { arrearsUseCases } from './modules/collection/arrears/use-cases';
import { bankTransfersUseCases } from './modules/collection/bank-transfers/use-cases';
import { cardUseCases } from './modules/collection/card/use-cases';
import { debitsUseCases } from './modules/collection/debits/use-cases';
import { mailingUseCases } from './modules/collection/mailing/use-cases';
import { storeUseCases } from './modules/collection/store/use-cases';
import { familyAccountsUseCases } from './modules/families/accounts/use-cases';
import { entryUseCases } from './modules/families/entry/use-cases';
import { mailUseCases } from './modules/families/mail/use-cases';
import { personalUseCases } from './modules/families/personal/use-cases';
import { receptionUseCases } from './modules/families/reception/use-cases';
import { importsUseCases } from './modules/imports/use-cases';
import { catalogUseCases } from './modules/masters/catalog/use-cases';
import { partnersUseCases } from './modules/masters/partners/use-cases';
import { pricesUseCases } from './modules/masters/prices/use-cases';
import { announcementsUseCases } from './modules/messages/announcements/use-cases';
import { chatUseCases } from './modules/messages/chat/use-cases';
import { inquiriesUseCases } from './modules/messages/inquiries/use-cases';
import { noticesUseCases } from './modules/messages/notices/use-cases';
import { accessUseCases } from './modules/office/access/use-cases';
import { actionLogUseCases } from './modules/office/action-log/use-cases';
import { companyUseCases } from './modules/office/company/use-cases';
import { outboxUseCases } from './modules/office/outbox/use-cases';
import { setupUseCases } from './modules/office/setup/use-cases';
import { systemHealthOf } from './modules/office/system/read-health';
import { systemUseCases } from './modules/office/system/use-cases';
import { lookupsUseCases } from './modules/people/lookups/use-cases';
import { peopleUseCases } from './modules/people/persons/use-cases';
import { reportsUseCases } from './modules/reports/use-cases';
import { changesUseCases } from './modules/stays/changes/use-cases';
import { collationUseCases } from './modules/stays/collation/use-cases';
import { contractsUseCases } from './modules/stays/contracts/use-cases';
import { endsUseCases } from './modules/stays/ends/use-cases';
import { logisticsUseCases } from './modules/stays/logistics/use-cases';
import { relocationsUseCases } from './modules/stays/relocations/use-cases';
import { wardsUseCases } from './modules/stays/wards/use-cases';
import { legalUseCases } from './modules/families/legal/use-cases';

/** Everything that the API serves. */
export const useCases: readonly UseCase[] = [
  ...accessUseCases,
  ...actionLogUseCases,
  ...approvalsUseCases([
    recordPayment,
    recordRefund,
    reverseEntry,
    writeOff,
    writeOffArrears,
    takeDeposit,
    returnDeposit,
    makeChange,
  ]),
  ...companyUseCases,
  ...outboxUseCases,
  ...setupUseCases,
  ...systemUseCases,
  ...catalogUseCases,
  ...partnersUseCases,
  ...pricesUseCases,
  ...lookupsUseCases,
  ...peopleUseCases,
  ...censusUseCases,
  ...changesUseCases,
  ...collationUseCases,
  ...contractsUseCases,
  ...endsUseCases,
  ...logisticsUseCases,
  ...relocationsUseCases,
  ...wardsUseCases,
  ...chargesUseCases,
  ...closingUseCases,
  ...depositsUseCases,
  ...invoicesUseCases,
  ...journalUseCases,
  ...ledgerUseCases,
  ...monthEndUseCases,
  ...payersUseCases,
  ...receiptsUseCases,
  ...settlementUseCases,
  ...statementsUseCases,
  ...suppliersUseCases,
  ...verifyUseCases,
  ...arrearsUseCases,
  ...bankTransfersUseCases,
  ...cardUseCases,
  ...debitsUseCases,
  ...mailingUseCases,
  ...storeUseCases,
  ...familyAccountsUseCases,
  ...entryUseCases,
  ...mailUseCases,
  ...legalUseCases,
  ...personalUseCases,
  ...receptionUseCases,
  ...announcementsUseCases,
  ...chatUseCases,
  ...inquiriesUseCases,
  ...noticesUseCases,
  ...revisionsUseCases,
  ...importsUseCases,
  ...reportsUseCases,
  systemHealthOf(jobs),
];
