export const wards = /* sql */ `
-- A facility's present users, without reading its years of ended stays.
create index contracts_by_customer_and_end on contracts (customer_id, coalesce(end_on, 'infinity'));

-- A stay as it was before and after one of the ward's entries, so that the entry can be undone.
create table ward_entries (
  id integer generated always as identity primary key,
  company_id integer not null,
  customer_id integer not null,
  contract_id integer not null,
  -- Where the user was when it was made.
  ward_id integer,
  label text not null,
  summary text not null,
  before jsonb not null,
  after jsonb not null,
  by_head_office boolean not null,
  account_id integer,
  entered_by text not null,
  entered_at timestamptz not null,
  undone boolean not null default false,
  foreign key (company_id, customer_id) references customers (company_id, id),
  foreign key (company_id, contract_id) references contracts (company_id, id),
  foreign key (company_id, ward_id) references wards (company_id, id),
  foreign key (company_id, account_id) references accounts (company_id, id)
);
create index ward_entries_by_customer on ward_entries (customer_id, entered_at);

-- A facility's word that a month's entries are complete.
create table sign_offs (
  id integer generated always as identity primary key,
  company_id integer not null,
  customer_id integer not null,
  month year_month not null,
  -- By contract, a digest of the charges that were signed for.
  digests jsonb not null,
  signed_by text not null,
  signed_at timestamptz not null,
  unique (company_id, month, customer_id),
  foreign key (company_id, customer_id) references customers (company_id, id)
);
`;
