import { sql } from 'kysely';
import type { Db } from '@server/db/schema';
import { createCompany } from '@server/modules/company/create-company';

export const MONTH = '2026-10';
const USERS_PER_FACILITY = 200;

/**
 * A company with a month to close. Everyone has a plan, half have diapers, a quarter water at the reduced
 * rate, a fifth laundry; a tenth go home for a night or three; one facility in ten is billed for its users.
 */
export async function addOperator(db: Db, contracts: number): Promise<number> {
  const profile = {
    name: 'ベンチ商事',
    tax_basis: 'inclusive',
    rounding: 'down',
    registration_number: 'T7123456789012',
  } as const;
  const id = await createCompany(db, profile);
  const [company, count] = [sql.lit(id), sql.lit(contracts)];
  const facilities = sql.lit(Math.ceil(contracts / USERS_PER_FACILITY));

  // The database is new, so ids run from 1 in the order of insertion.
  await sql`
    insert into menus (company_id, code, name, kind, price_type, tax_category) values
      (${company}, 'A', 'Aプラン（寝巻・タオル）', 'base', 1, 'standard'),
      (${company}, 'D', '紙おむつプラン', 'option', 1, 'standard'),
      (${company}, 'W', '飲料水', 'option', 1, 'reduced'),
      (${company}, 'L', '私物洗濯', 'option', 2, 'standard');
    insert into customers (company_id, code, name, postal_code, address)
      select ${company}, 'H' || n, '第' || n || '病院', '0600001', '北海道札幌市中央区北一条西' || n from generate_series(1, ${facilities}) n;
    insert into customer_menus (company_id, customer_id, menu_id) select ${company}, customers.id, menus.id from customers, menus;
    insert into prices (company_id, customer_id, menu_id, valid_from, unit_price, tax_category)
      select ${company}, customers.id, menus.id, '2026-04-01', (array[550, 418, 130, 3300])[menus.id] + customers.id % 50, tax_category
      from customers, menus;

    insert into people (company_id, code, name, kana, name_key, kana_key, postal_code, address)
      select ${company}, 'P' || n, '山田 太郎', 'ヤマダ タロウ', '山田太郎', 'ヤマダタロウ', lpad(n::text, 7, '0'), '北海道札幌市中央区北一条西' || n
      from generate_series(1, ${count}) n;
    insert into contracts (company_id, contract_no, customer_id, user_id, contractor_user_id, process_status, payment_type)
      select ${company}, 'C' || n, 1 + n % ${facilities}, n, n, 3, case when n % ${facilities} % 10 = 9 then 6 else 1 end
      from generate_series(1, ${count}) n;
    insert into contract_details (company_id, contract_id, menu_id, menu_kind, quantity, start_on, end_on)
      select ${company}, n, menus.id, kind, 1, date '2026-09-10' + n % 41, case when n % 3 = 0 then date '2026-10-21' + n % 13 end
      from generate_series(1, ${count}) n join menus on n / 7 % (array[1, 2, 4, 5])[menus.id] = 0;
    insert into exclusions (company_id, contract_id, start_on, end_on, reason)
      select ${company}, n, '2026-10-22', date '2026-10-22' + n % 3, 1 from generate_series(1, ${count}) n where n / 3 % 10 = 0;
    analyze`.execute(db);
  return id;
}
