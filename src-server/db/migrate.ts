import { sql } from 'kysely';
import { DatabaseUnavailable } from './errors';
import { company } from './migrations/001-company';
import { masters } from './migrations/002-masters';
import { people } from './migrations/003-people';
import { access } from './migrations/004-access';
import { contracts } from './migrations/005-contracts';
import { chargeNotes } from './migrations/006-charge-notes';
import { receivables } from './migrations/007-receivables';
import { personRecords } from './migrations/008-person-records';
import { collation } from './migrations/009-collation';
import { relatives } from './migrations/010-relatives';
import { entry } from './migrations/011-entry';
import { card } from './migrations/012-card';
import { personal } from './migrations/013-personal';
import { banking } from './migrations/014-banking';
import { store } from './migrations/015-store';
import { statements } from './migrations/016-statements';
import { mailing } from './migrations/017-mailing';
import { arrears } from './migrations/018-arrears';
import { wards } from './migrations/019-wards';
import { logistics } from './migrations/020-logistics';
import { chat } from './migrations/021-chat';
import { inquiries } from './migrations/022-inquiries';
import { announcements } from './migrations/023-announcements';
import { notices } from './migrations/024-notices';
import { tallies } from './migrations/025-tallies';
import { entryDigest } from './migrations/026-entry-digest';
import { deliveries } from './migrations/027-deliveries';
import { cardReturns } from './migrations/028-card-returns';
import { companyStreams } from './migrations/029-company-streams';
import { payerNames } from './migrations/030-payer-names';
import { touchedSignOffs } from './migrations/031-touched-sign-offs';
import { spokenNumbers } from './migrations/032-spoken-numbers';
import { imports } from './migrations/033-imports';
import { deaths } from './migrations/034-deaths';
import { standing } from './migrations/035-standing';
import { exclusiveGroups } from './migrations/036-exclusive-groups';
import { receipts } from './migrations/037-receipts';
import { droppedNumbers } from './migrations/038-dropped-numbers';
import { printResults } from './migrations/039-print-results';
import { replacedEntries } from './migrations/040-replaced-entries';
import { payers } from './migrations/041-payers';
import { shares } from './migrations/042-shares';
import { settlement } from './migrations/043-settlement';
import { followingPayers } from './migrations/046-following-payers';
import { creditNotes } from './migrations/050-credit-notes';
import { bulkReferences } from './migrations/051-bulk-references';
import { unheldDebts } from './migrations/052-unheld-debts';
import { longWork } from './migrations/053-long-work';
import { bulkStays } from './migrations/056-bulk-stays';
import { matchHashes } from './migrations/057-match-hashes';
import { bulkOwners } from './migrations/058-bulk-owners';
import { sortedLists } from './migrations/060-sorted-lists';
import { paymentMethods } from './migrations/061-payment-methods';
import { rareRows } from './migrations/062-rare-rows';
import { patientNumbers } from './migrations/065-patient-numbers';
import { census } from './migrations/066-census';
import { books } from './migrations/070-books';
import { approvals } from './migrations/071-approvals';
import { invoiceCopies } from './migrations/080-invoice-copies';
import { priceRevisions } from './migrations/081-price-revisions';
import { mailingHouse } from './migrations/085-mailing-house';
import { paymentLinks } from './migrations/086-payment-links';
import { savedCards } from './migrations/087-saved-cards';
import { mailAddresses } from './migrations/088-mail-addresses';
import { reminderSchedules } from './migrations/090-reminder-schedules';
import { commissionTax } from './migrations/075-commission-tax';
import { suppliers } from './migrations/076-suppliers';
import { facilityMonths } from './migrations/077-facility-months';
import type { Db } from './schema';
import { disclosures } from './migrations/093-disclosures';
import { mandateForms } from './migrations/094-mandate-forms';

/** Names are stored in each database. Once released, a migration is never edited: add another. */
const SCRIPTS = {
  '001-company': company,
  '002-masters': masters,
  '003-people': people,
  '004-access': access,
  '005-contracts': contracts,
  '006-charge-notes': chargeNotes,
  '007-receivables': receivables,
  '008-person-records': personRecords,
  '009-collation': collation,
  '010-relatives': relatives,
  '011-entry': entry,
  '012-card': card,
  '013-personal': personal,
  '014-banking': banking,
  '015-store': store,
  '016-statements': statements,
  '017-mailing': mailing,
  '018-arrears': arrears,
  '019-wards': wards,
  '020-logistics': logistics,
  '021-chat': chat,
  '022-inquiries': inquiries,
  '023-announcements': announcements,
  '024-notices': notices,
  '025-tallies': tallies,
  '026-entry-digest': entryDigest,
  '027-deliveries': deliveries,
  '028-card-returns': cardReturns,
  '029-company-streams': companyStreams,
  '030-payer-names': payerNames,
  '031-touched-sign-offs': touchedSignOffs,
  '032-spoken-numbers': spokenNumbers,
  '033-imports': imports,
  '034-deaths': deaths,
  '035-standing': standing,
  '036-exclusive-groups': exclusiveGroups,
  '037-receipts': receipts,
  '038-dropped-numbers': droppedNumbers,
  '039-print-results': printResults,
  '040-replaced-entries': replacedEntries,
  '041-payers': payers,
  '042-shares': shares,
  '043-settlement': settlement,
  '046-following-payers': followingPayers,
  '050-credit-notes': creditNotes,
  '051-bulk-references': bulkReferences,
  '052-unheld-debts': unheldDebts,
  '053-long-work': longWork,
  '056-bulk-stays': bulkStays,
  '057-match-hashes': matchHashes,
  '058-bulk-owners': bulkOwners,
  '060-sorted-lists': sortedLists,
  '061-payment-methods': paymentMethods,
  '062-rare-rows': rareRows,
  '065-patient-numbers': patientNumbers,
  '066-census': census,
  '070-books': books,
  '071-approvals': approvals,
  '075-commission-tax': commissionTax,
  '076-suppliers': suppliers,
  '077-facility-months': facilityMonths,
  '080-invoice-copies': invoiceCopies,
  '081-price-revisions': priceRevisions,
  '085-mailing-house': mailingHouse,
  '086-payment-links': paymentLinks,
  '087-saved-cards': savedCards,
  '088-mail-addresses': mailAddresses,
  '090-reminder-schedules': reminderSchedules,
  '093-disclosures': disclosures,
  '094-mandate-forms': mandateForms,
};

export const MIGRATIONS: readonly string[] = Object.keys(SCRIPTS).sort();

const SCHEMA_LOCK = 2;

/**
 * Brings the schema up to date, in one transaction and one process at a time. Kysely's migrator is not used
 * because it cannot join a transaction, which a restore needs.
 */
export function migrate(db: Db): Promise<void> {
  return db.transaction().execute(async (trx) => {
    await lockSchema(trx);
    await applyMigrations(trx, MIGRATIONS);
  });
}

export async function lockSchema(trx: Db): Promise<void> {
  await sql`select pg_advisory_xact_lock(${SCHEMA_LOCK}, 0)`.execute(trx);
}

/** Refuses a database that a later release has changed, since this one might damage it. */
export async function appliedMigrations(db: Db): Promise<string[]> {
  const found =
    await sql`select from pg_tables where schemaname = current_schema() and tablename = 'migrations'`.execute(
      db,
    );
  if (found.rows.length === 0) return [];
  const { rows } = await sql<{ name: string }>`select name from migrations order by name`.execute(db);
  const unknown = rows.find(({ name }) => !MIGRATIONS.includes(name));
  if (unknown) {
    throw new DatabaseUnavailable(
      `このデータベースは、より新しい hiyori で更新されています（${unknown.name}）。hiyori を更新してください。`,
    );
  }
  return rows.map(({ name }) => name);
}

/** Runs those of the named migrations that have not been. The caller holds the lock. */
export async function applyMigrations(trx: Db, names: readonly string[]): Promise<void> {
  const applied = await appliedMigrations(trx);
  if (applied.length === 0) await sql`create table migrations (name text primary key)`.execute(trx);
  for (const name of MIGRATIONS.filter((each) => names.includes(each) && !applied.includes(each))) {
    await sql.raw(SCRIPTS[name as keyof typeof SCRIPTS]).execute(trx);
    await sql`insert into migrations values (${name})`.execute(trx);
  }
}
