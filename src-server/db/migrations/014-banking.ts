export const banking = /* sql */ `
-- A file from a bank or a collection agent that has been taken in.
create table payment_files (
  id integer generated always as identity primary key,
  company_id integer not null references companies,
  label text not null,
  name text not null,
  digest text not null,
  imported_at timestamptz not null,
  imported_by text not null,
  summary text not null default '',
  unique (company_id, id),
  unique (company_id, digest)
);

create table debit_settings (
  company_id integer primary key references companies,
  collector_code text not null,
  collector_name text not null,
  bank_code text not null,
  branch_code text not null,
  account_type smallint not null,
  account_number text not null,
  debit_day smallint not null check (debit_day between 1 and 31),
  closed_day text not null,
  line_end text not null,
  yucho_form text not null,
  middle_dot text not null,
  rare_kana text not null
);

create table debit_requests (
  id integer generated always as identity primary key,
  company_id integer not null references companies,
  month year_month not null,
  debit_on date not null,
  collector_code text not null,
  status text not null check (status in ('out', 'answered', 'withdrawn')),
  created_at timestamptz not null,
  -- As it went to the bank, so that later changes to accounts and settings do not alter it.
  file bytea not null,
  unique (company_id, id)
);

create table debit_items (
  id integer generated always as identity primary key,
  company_id integer not null,
  request_id integer not null,
  contract_id integer not null,
  invoice_id integer not null,
  -- These two move to the replacement when the invoice is reissued.
  payer_id integer not null,
  debt_id integer not null,
  customer_no text not null,
  bank_code text not null,
  branch_code text not null,
  account_type smallint not null,
  account_number text not null,
  holder text not null,
  new_code smallint not null check (new_code in (0, 1, 2)),
  amount bigint not null check (amount > 0),
  status text not null check (status in ('out', 'collected', 'failed', 'withdrawn')),
  result_code text,
  payment_id integer unique,
  unique (request_id, customer_no),
  check ((status = 'collected') = (payment_id is not null)),
  check ((status in ('collected', 'failed')) = (result_code is not null)),
  foreign key (company_id, request_id) references debit_requests (company_id, id),
  foreign key (company_id, contract_id) references contracts (company_id, id),
  foreign key (company_id, invoice_id) references invoices (company_id, id),
  foreign key (company_id, payer_id, debt_id) references ledger_entries (company_id, payer_id, id),
  foreign key (company_id, payer_id, payment_id) references ledger_entries (company_id, payer_id, id)
);
create unique index debit_items_out_once on debit_items (debt_id) where status = 'out';
create index debit_items_by_debt on debit_items (debt_id);
create index debit_items_failed on debit_items (debt_id) where status = 'failed';
create index debit_items_by_contract on debit_items (contract_id);

create table transfer_settings (
  company_id integer primary key references companies,
  layout text not null,
  fee_cap integer not null check (fee_cap >= 0)
);

-- Money that the bank says has arrived, or its notice that takes such a line back.
create table bank_lines (
  id integer generated always as identity primary key,
  company_id integer not null,
  file_id integer not null,
  booked_on date not null,
  value_on date not null,
  amount bigint not null check (amount > 0),
  payer_name text not null,
  name_key text not null,
  memo text not null,
  is_cancellation boolean not null,
  -- What tells two transfers of one day, name and amount apart, as far as a file gave it.
  account text,
  reference text,
  balance_after text,
  cancels_id integer unique,
  set_aside_reason text,
  -- It has been used up once. Whether it still is follows from the ledger; this only spares reading every line.
  was_cleared boolean not null default false,
  unique (company_id, id),
  foreign key (company_id, file_id) references payment_files (company_id, id),
  foreign key (company_id, cancels_id) references bank_lines (company_id, id)
);
create index bank_lines_by_date on bank_lines (company_id, booked_on);
create index bank_lines_by_file on bank_lines (file_id);
create index bank_lines_never_cleared on bank_lines (company_id) where not was_cleared;

create table bank_matches (
  company_id integer not null,
  line_id integer not null,
  payer_id integer not null,
  payment_id integer primary key,
  automatic boolean not null,
  foreign key (company_id, line_id) references bank_lines (company_id, id),
  foreign key (company_id, payer_id, payment_id) references ledger_entries (company_id, payer_id, id)
);
create index bank_matches_by_line on bank_matches (line_id);
call make_permanent('bank_matches');

-- A clerk's word that a name pays for a payer. It counts while the payment that taught it stands.
create table transfer_names (
  id integer generated always as identity primary key,
  company_id integer not null,
  reading text not null,
  payer_name text not null,
  payer_id integer not null,
  payment_id integer not null,
  unique (company_id, reading, payer_id),
  foreign key (company_id, payer_id, payment_id) references ledger_entries (company_id, payer_id, id)
);

-- Banks write every kana large.
create index people_by_bank_reading on people (company_id, translate(kana_key, 'ァィゥェォッャュョヮ', 'アイウエオツヤユヨワ'));
create index open_items_by_amount on open_items (company_id, remaining);
`;
