export const store = /* sql */ `
-- What a collection agent has issued to the company. Without a row, no slip is printed.
create table store_settings (
  company_id integer primary key references companies,
  agent_name text not null,
  issuer_code text not null check (issuer_code ~ '^[0-9]{6}$'),
  client_code text not null check (client_code ~ '^[0-9]{5}$'),
  valid_days smallint check (valid_days > 0),
  states_tax boolean not null,
  version integer not null default 1
);

-- One visit to a till, with each kind of notice that has come for it. They may come in any order.
create table store_payments (
  id integer generated always as identity primary key,
  company_id integer not null references companies,
  barcode text not null check (barcode ~ '^[0-9]{44}$'),
  paid_on date not null,
  paid_at text not null,
  chain_code text not null,
  store_code text not null,
  -- A post office's correction. What it corrects is not in the file, so a clerk decides.
  correction boolean not null,
  chain_name text not null,
  amount integer not null check (amount > 0),
  provisional boolean not null,
  confirmed boolean not null,
  cancelled boolean not null,
  remit_on date,
  payer_id integer,
  payment_id integer unique,
  -- Why a clerk left it out of the ledger.
  set_aside text,
  unique (company_id, barcode, paid_on, paid_at, chain_code, store_code, correction),
  foreign key (company_id, payer_id, payment_id) references ledger_entries (company_id, payer_id, id)
);
create index store_payments_by_payer on store_payments (payer_id);
create index store_payments_by_date on store_payments (company_id, paid_on);
`;
