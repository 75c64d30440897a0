export const notices = /* sql */ `
-- A company's own wording. With no row, it has the standard text.
create table notice_templates (
  company_id integer not null references companies,
  kind text not null,
  channel text not null check (channel in ('mail', 'sms')),
  subject text,
  body text not null,
  version integer not null default 1,
  primary key (company_id, kind, channel)
);

create table notices (
  id integer generated always as identity primary key,
  company_id integer not null references companies,
  kind text not null check (kind in ('invoice_issued', 'payment_due', 'confirmation_near', 'one_off')),
  channel text not null check (channel in ('mail', 'sms')),
  month year_month check ((month is null) = (kind = 'one_off')),
  customer_id integer,
  subject text,
  body text not null,
  send_at timestamptz not null,
  -- Set when sending it schedules next month's. It is kept apart from the date, so that the 31st survives February.
  repeat_day smallint,
  status text not null default 'scheduled' check (status in ('scheduled', 'dispatched', 'cancelled')),
  scheduled_by text not null,
  -- Null until its messages are queued.
  queued_count integer,
  skipped_count integer,
  version integer not null default 1,
  unique (company_id, id),
  foreign key (company_id, customer_id) references customers (company_id, id)
);
create index notices_by_time on notices (company_id, send_at);
create index notices_due on notices (send_at) where status = 'scheduled';

create table notice_deliveries (
  id integer generated always as identity primary key,
  company_id integer not null,
  notice_id integer not null,
  customer_id integer not null,
  contract_id integer,
  account_id integer,
  invoice_id integer,
  name text not null,
  address text,
  -- What it tells. No address is sent the same topic twice.
  topic text not null,
  skipped text,
  message_id integer unique references outbox,
  -- Staff have dealt with its failure.
  handled boolean not null default false,
  check (message_id is not null or skipped is not null),
  foreign key (company_id, notice_id) references notices (company_id, id),
  foreign key (company_id, customer_id) references customers (company_id, id),
  foreign key (company_id, contract_id) references contracts (company_id, id),
  foreign key (company_id, account_id) references accounts (company_id, id),
  foreign key (company_id, invoice_id) references invoices (company_id, id)
);
create index notice_deliveries_by_notice on notice_deliveries (notice_id, id);
create index notice_deliveries_by_topic on notice_deliveries (topic, address);
create index notice_deliveries_by_contract on notice_deliveries (contract_id);
create index notice_deliveries_by_invoice on notice_deliveries (invoice_id);
`;
