import { sql } from 'kysely';
import { PaymentType } from '@shared/enums/billing';
import { Role } from '@shared/enums/roles';
import type { Db } from '@server/db/schema';

/** The relative who signs for every tenth contract has a personal page and a saved card. */
export async function saveCards(db: Db): Promise<void> {
  await sql`
    with chosen as (
      update payers set payment_type = ${PaymentType.card} from contracts join people on people.id = contractor_user_id
      where contracts.id = contract_id and contracts.id / 7 % 10 = 0 and main_payer_id is null and mobile is not null
      returning people.*
    ), holders as (
      insert into accounts (company_id, role, name, login, person_id)
      select company_id, ${Role.Contractor}, name, mobile, id from chosen returning *
    )
    insert into saved_cards (company_id, account_id, status, consent, consented_at, session_id, stripe_customer, payment_method, first_number)
    select company_id, id, 'active', '同意します', now(), 'cs_' || id, 'cus_' || id, 'pm_' || id, 1 from holders`.execute(
    db,
  );
}
