import type { Generated } from 'kysely';

/** Every row belongs to a company. */
export interface Owned {
  company_id: number;
}

export interface Identified<Id = number> extends Owned {
  id: Generated<Id>;
}

/** A record that people edit. Its version keeps one save from overwriting another. */
export interface Versioned<Id = number> extends Identified<Id> {
  version: Generated<number>;
}

/** A master. It is never deleted, since other rows may refer to it. */
export interface Retirable<Id = number> extends Versioned<Id> {
  name: string;
  retired: Generated<boolean>;
}

export interface Addressed {
  postal_code: string | null;
  address: string | null;
  phone: string | null;
}
