export const entry = /* sql */ `
-- Lets the holder of one number complete an emergency admission. Sending another deletes it.
create table entry_links (
  id integer generated always as identity primary key,
  company_id integer not null,
  contract_id integer not null unique,
  token_hash text not null unique,
  mobile text not null,
  sent_at timestamptz not null,
  sent_by text not null,
  expires_at timestamptz not null,
  foreign key (company_id, contract_id) references contracts (company_id, id)
);

-- One browser's way through an application.
create table entries (
  id integer generated always as identity primary key,
  company_id integer not null references companies,
  token_hash text not null unique,
  customer_id integer,
  entry_code_id integer references entry_codes,
  -- No foreign key: an entry outlives its link, so that it can be told that the link is dead.
  link_id integer,
  draft jsonb,
  -- Reserved from the sequence of people, where the draft goes once the number is proved.
  draft_id integer,
  mobile text,
  proved boolean not null default false,
  account_id integer,
  -- The browser has a staff login, which is left alone. The entry's own cookie then acts for the account.
  borrowed boolean not null default false,
  user_id integer,
  relationship smallint,
  ward_id integer,
  room text,
  contract_id integer,
  expires_at timestamptz not null,
  foreign key (company_id, customer_id) references customers (company_id, id),
  foreign key (company_id, account_id) references accounts (company_id, id) on delete cascade,
  foreign key (company_id, user_id) references people (company_id, id),
  foreign key (company_id, ward_id) references wards (company_id, id),
  foreign key (company_id, contract_id) references contracts (company_id, id)
);

-- A user whom a family has added and not yet applied for.
create table added_users (
  id integer generated always as identity primary key,
  company_id integer not null,
  account_id integer not null,
  person_id integer not null,
  relationship smallint,
  unique (person_id, account_id),
  foreign key (company_id, account_id) references accounts (company_id, id),
  foreign key (company_id, person_id) references people (company_id, id)
);
create index added_users_by_account on added_users (account_id);

create table agreed_terms (
  company_id integer not null references companies,
  version text not null,
  body text not null,
  primary key (company_id, version)
);

-- What a signer was shown and agreed to. A corrected application has one for each time.
create table consents (
  id integer generated always as identity primary key,
  company_id integer not null,
  contract_id integer not null,
  signer_id integer not null,
  signer_name text not null,
  relationship smallint not null,
  mobile text not null,
  agreed_at timestamptz not null,
  terms_version text not null,
  prices text not null,
  rules text not null,
  foreign key (company_id, contract_id) references contracts (company_id, id),
  foreign key (company_id, signer_id) references people (company_id, id),
  foreign key (company_id, terms_version) references agreed_terms
);
create index consents_by_contract on consents (contract_id, id);
create index consents_by_signer on consents (signer_id);
`;
