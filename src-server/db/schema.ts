import type { Insertable, Kysely, Selectable } from 'kysely';
import type { AccessTables } from './tables/access';
import type { AnnouncementTables } from './tables/announcements';
import type { ArrearsTables } from './tables/arrears';
import type { BankingTables } from './tables/banking';
import type { CardTables } from './tables/card';
import type { CensusTables } from './tables/census';
import type { ChatTables } from './tables/chat';
import type { CompanyTables } from './tables/company';
import type { ContractTables } from './tables/contracts';
import type { EntryTables } from './tables/entry';
import type { ImportTables } from './tables/imports';
import type { InquiryTables } from './tables/inquiries';
import type { LinkTables } from './tables/links';
import type { MailTables } from './tables/mail';
import type { LogisticsTables } from './tables/logistics';
import type { MailingTables } from './tables/mailing';
import type { MasterTables } from './tables/masters';
import type { NoticeTables } from './tables/notices';
import type { PeopleTables } from './tables/people';
import type { PersonalTables } from './tables/personal';
import type { LedgerTables } from './tables/ledger';
import type { StatementTables } from './tables/statements';
import type { StoreTables } from './tables/store';
import type { TallyTables } from './tables/tallies';
import type { WardTables } from './tables/wards';
import type { PayerTables } from './tables/payers';
import type { WorkTables } from './tables/work';
import type { ApprovalTables } from './tables/approvals';
import type { BookTables } from './tables/books';
import type { InvoiceCopyTables } from './tables/invoice-copies';
import type { RevisionTables } from './tables/revisions';

export interface Schema
  extends
    CompanyTables,
    AnnouncementTables,
    ArrearsTables,
    ApprovalTables,
    BankingTables,
    BookTables,
    CardTables,
    CensusTables,
    ChatTables,
    ImportTables,
    InquiryTables,
    InvoiceCopyTables,
    LinkTables,
    MailTables,
    LogisticsTables,
    MailingTables,
    MasterTables,
    NoticeTables,
    PeopleTables,
    PersonalTables,
    RevisionTables,
    TallyTables,
    WardTables,
    AccessTables,
    ContractTables,
    EntryTables,
    LedgerTables,
    PayerTables,
    StatementTables,
    StoreTables,
    WorkTables {}

export type Table = keyof Schema;
export type Row<T extends Table> = Selectable<Schema[T]>;
export type IdOf<T extends Table> = Row<T> extends { id: infer Id } ? Id : never;
export type NewRow<T extends Table> = Insertable<Schema[T]>;

/** The pool, or a transaction on it. */
export type Db = Kysely<Schema>;
