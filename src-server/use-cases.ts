import type { UseCase } from './core/use-case';
import { jobs } from './jobs/jobs';
import { accessUseCases } from './modules/access/use-cases';
import { actionLogUseCases } from './modules/action-log/use-cases';
import { announcementsUseCases } from './modules/announcements/use-cases';
import { arrearsUseCases } from './modules/arrears/use-cases';
import { bankTransfersUseCases } from './modules/bank-transfers/use-cases';
import { billsUseCases } from './modules/bills/use-cases';
import { cardUseCases } from './modules/card/use-cases';
import { catalogUseCases } from './modules/catalog/use-cases';
import { transferUseCases } from './modules/changes/transfer-use-cases';
import { changesUseCases } from './modules/changes/use-cases';
import { chargesUseCases } from './modules/charges/use-cases';
import { chatUseCases } from './modules/chat/use-cases';
import { closingUseCases } from './modules/closing/use-cases';
import { collationUseCases } from './modules/collation/use-cases';
import { companyUseCases } from './modules/company/use-cases';
import { contractsUseCases } from './modules/contracts/use-cases';
import { debitsUseCases } from './modules/debits/use-cases';
import { entryUseCases } from './modules/entry/use-cases';
import { familyAccountsUseCases } from './modules/family-accounts/use-cases';
import { importsUseCases } from './modules/imports/use-cases';
import { inquiriesUseCases } from './modules/inquiries/use-cases';
import { logisticsUseCases } from './modules/logistics/use-cases';
import { lookupsUseCases } from './modules/lookups/use-cases';
import { mailingUseCases } from './modules/mailing/use-cases';
import { noticesUseCases } from './modules/notices/use-cases';
import { outboxUseCases } from './modules/outbox/use-cases';
import { partnersUseCases } from './modules/partners/use-cases';
import { peopleUseCases } from './modules/people/use-cases';
import { personalUseCases } from './modules/personal/use-cases';
import { pricingUseCases } from './modules/pricing/use-cases';
import { receivablesUseCases } from './modules/receivables/use-cases';
import { receptionUseCases } from './modules/reception/use-cases';
import { reportsUseCases } from './modules/reports/use-cases';
import { setupUseCases } from './modules/setup/use-cases';
import { storeUseCases } from './modules/store/use-cases';
import { systemHealthOf } from './modules/system/read-health';
import { systemUseCases } from './modules/system/use-cases';
import { wardsUseCases } from './modules/wards/use-cases';

/** Everything that the API serves. */
export const useCases: readonly UseCase[] = [
  ...companyUseCases,
  ...accessUseCases,
  ...familyAccountsUseCases,
  ...cardUseCases,
  ...storeUseCases,
  ...personalUseCases,
  ...chatUseCases,
  ...inquiriesUseCases,
  ...announcementsUseCases,
  ...systemUseCases,
  systemHealthOf(jobs),
  ...catalogUseCases,
  ...actionLogUseCases,
  ...partnersUseCases,
  ...outboxUseCases,
  ...lookupsUseCases,
  ...peopleUseCases,
  ...contractsUseCases,
  ...chargesUseCases,
  ...receivablesUseCases,
  ...closingUseCases,
  ...mailingUseCases,
  ...noticesUseCases,
  ...changesUseCases,
  ...transferUseCases,
  ...logisticsUseCases,
  ...collationUseCases,
  ...receptionUseCases,
  ...wardsUseCases,
  ...entryUseCases,
  ...reportsUseCases,
  ...pricingUseCases,
  ...setupUseCases,
  ...arrearsUseCases,
  ...debitsUseCases,
  ...bankTransfersUseCases,
  ...importsUseCases,
  ...billsUseCases,
];
