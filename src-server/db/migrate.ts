import { Migrator, sql, type Migration } from 'kysely';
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
import { chat } from './migrations/021-chat';
import { inquiries } from './migrations/022-inquiries';
import { logistics } from './migrations/020-logistics';
import type { Db } from './schema';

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
  '021-chat': chat,
  '022-inquiries': inquiries,
  '020-logistics': logistics,
};

function migrationOf(script: string): Migration {
  return {
    async up(db) {
      await sql.raw(script).execute(db);
    },
  };
}

/** Brings the schema up to date, in one transaction and one process at a time. */
export async function migrate(db: Db): Promise<void> {
  const migrations = Object.fromEntries(
    Object.entries(SCRIPTS).map(([name, script]) => [name, migrationOf(script)]),
  );
  const migrator = new Migrator({ db, provider: { getMigrations: () => Promise.resolve(migrations) } });
  const { error } = await migrator.migrateToLatest();
  if (error instanceof Error) throw error;
  if (error !== undefined) throw new Error('The migration failed', { cause: error });
}
