export const mailing = /* sql */ `
-- One PDF of a month's paper invoices.
create table print_files (
  id integer generated always as identity primary key,
  company_id integer not null,
  month year_month not null,
  -- Counted through the month, as are its runs.
  number integer not null,
  run integer not null,
  invoice_count integer not null,
  envelope_count integer not null,
  first_postal_code text,
  last_postal_code text,
  planned_on date not null,
  -- Only a download that reached its end counts.
  fetch_count integer not null default 0,
  fetched_at timestamptz,
  sheet_count integer,
  sent_on date check (sent_on is null or fetched_at is not null),
  unique (company_id, id),
  unique (company_id, month, number),
  foreign key (company_id) references companies
);

create table print_items (
  company_id integer not null,
  file_id integer not null,
  position integer not null,
  envelope integer not null,
  invoice_id integer not null,
  -- It was stopped before it was ever printed, so a later run may take it.
  skipped boolean not null default false,
  -- The family may pay at a store, so it is not also debited.
  had_slip boolean not null default false,
  primary key (file_id, position),
  foreign key (company_id, file_id) references print_files (company_id, id),
  foreign key (company_id, invoice_id) references invoices (company_id, id)
);
create unique index print_items_mailed_once on print_items (invoice_id) where not skipped;

-- An invoice that was announced by SMS in place of paper.
create table invoice_notices (
  company_id integer not null,
  invoice_id integer primary key,
  message_id integer not null references outbox,
  foreign key (company_id, invoice_id) references invoices (company_id, id)
);

-- The addressee is copied from the invoice, since it stops every letter that is addressed alike.
create table returned_mail (
  company_id integer not null,
  invoice_id integer primary key,
  recipient_name text not null,
  recipient_postal_code text,
  recipient_address text not null,
  returned_on date not null,
  note text,
  foreign key (company_id, invoice_id) references invoices (company_id, id)
);
create index returned_mail_by_addressee on returned_mail (company_id, recipient_name, recipient_address);
`;
