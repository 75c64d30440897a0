import type { Generated, GeneratedAlways } from 'kysely';
import type { CollateStatus } from '@shared/enums/people';
import type { IsoDate } from '@shared/japanese/calendar';
import type { Details } from '@shared/rules/person-details';
import type { ContractId, CustomerId, PersonId } from '../known';
import type { Identified, Owned, Versioned } from './columns';

export interface PeopleTables {
  people: Versioned<PersonId> &
    Details & {
      code: string;
      name: string;
      kana: string | null;
      name_key: string;
      kana_key: string;
      died_on: IsoDate | null;
      retired: Generated<boolean>;
      search: GeneratedAlways<string>;
    };
  person_registrations: Identified & {
    person_id: PersonId;
    customer_id: CustomerId;
    account_id: number | null;
  };
  payer_confirmations: Identified & {
    contract_id: ContractId;
    person_id: PersonId;
    payer_name: string;
    note: string;
    confirmed_by: string;
    confirmed_at: Date;
  };
  /** A view. */
  collection_holds: Owned & { contract_id: ContractId; person_id: PersonId; died_on: IsoDate };
  /** A view. */
  people_ever: Owned & { id: number; code: string; name: string; current_id: PersonId };
  collate_pairs: Identified & {
    person_id: PersonId;
    other_id: PersonId;
    status: Generated<CollateStatus>;
    dismissed_by: string | null;
    dismissed_at: Date | null;
  };
  merges: Identified & {
    person_id: PersonId;
    from_id: number;
    from_code: string;
    from_name: string;
    from_record: object;
    to_record: object;
    reason: string;
    merged_by: string;
    merged_at: Date;
  };
  merged_rows: Identified & {
    merge_id: number;
    table_name: string;
    column_name: string;
    row_id: number;
    outcome: 'moved' | 'closed' | 'dropped';
    label: string;
  };
  transfers: Identified & {
    from_contract_id: ContractId;
    to_contract_id: ContractId;
    reason: string | null;
    transferred_by: string;
    transferred_at: Date;
  };
}
