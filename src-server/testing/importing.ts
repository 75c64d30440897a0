import { sql } from 'kysely';
import { expect } from 'vitest';
import { importFiles } from '@shared/api/imports';
import { Role } from '@shared/enums/roles';
import { addCompany } from './test-company';

const TABLES =
  'services menus customers entry_codes wards customer_services customer_menus prices people contracts mandates placements contract_details ' +
  'exclusions distributions ledger_entries charge_notes counters';

/** A file from its lines. */
export const csv = (name, ...lines) => ({ name, bytes: Buffer.from(lines.join('\n')) });

/** A new company, with its administrator's ways to import and to see what came of it. */
export async function importingCompany(server) {
  const company = await addCompany(server);
  const admin = await company.signIn(Role.CompanySu);
  const rows = (table) =>
    server.db
      .selectFrom(table)
      .selectAll()
      .where('company_id', '=', company.id)
      .orderBy(sql`1, 2`)
      .execute();
  const check = (...files) => admin.data(importFiles, { files, dry_run: true });
  // xmin changes with any write, even one of the same values.
  const snapshot = () =>
    Promise.all(
      TABLES.split(' ').map(async (table) => {
        const query = sql`select xmin::text || t::text as row from ${sql.table(table)} t where company_id = ${company.id} order by 1`;
        return (await query.execute(server.db)).rows;
      }),
    );

  return {
    company,
    admin,
    rows,
    check,
    snapshot,
    load: (...files) => admin.data(importFiles, { files }),
    /** The errors of an import that must be refused with nothing written, as [row, column, message]. */
    async errorsOf(...files) {
      const before = await snapshot();
      expect((await admin.send(importFiles, { files })).status).toBe(422);
      expect(await snapshot()).toEqual(before);
      return (await check(...files)).errors.map(({ row, column, message }) => [row, column, message]);
    },
  };
}
