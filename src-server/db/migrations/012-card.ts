export const card = /* sql */ `
-- One visit to Stripe's payment page.
create table checkouts (
  id integer generated always as identity primary key,
  company_id integer not null,
  account_id integer not null,
  -- Stripe's idempotency key, so that two tabs or a retry make one session.
  key uuid not null unique,
  session_id text unique,
  url text,
  amount bigint not null check (amount > 0),
  status text not null default 'open' check (status in ('open', 'paid', 'expired')),
  created_at timestamptz not null,
  unique (company_id, id),
  foreign key (company_id, account_id) references accounts (company_id, id)
);
create index checkouts_open on checkouts (id) where status = 'open';

create table checkout_items (
  company_id integer not null,
  checkout_id integer not null,
  payer_id integer not null,
  debt_id integer not null,
  label text not null,
  amount bigint not null check (amount > 0),
  payment_id integer unique,
  primary key (checkout_id, debt_id),
  foreign key (company_id, checkout_id) references checkouts (company_id, id),
  foreign key (company_id, payer_id, debt_id) references ledger_entries (company_id, payer_id, id),
  foreign key (company_id, payer_id, payment_id) references ledger_entries (company_id, payer_id, id)
);
create index checkout_items_by_debt on checkout_items (debt_id);
`;
