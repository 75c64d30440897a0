export const company = /* sql */ `
create domain year_month as text collate "C" check (value ~ '^[0-9]{4}-(0[1-9]|1[0-2])$');

create function refuse_change() returns trigger language plpgsql as $$
begin
  raise exception 'rows of % are permanent', tg_table_name using errcode = 'restrict_violation';
end $$;

-- Guards a table whose rows, once written, are a record.
create procedure make_permanent(target regclass) language plpgsql as $$
begin
  execute format(
    'create trigger permanent before update or delete or truncate on %s execute function refuse_change()',
    target);
end $$;

create table companies (
  id integer generated always as identity primary key,
  name text not null,
  system_status smallint not null default 1 check (system_status in (1, 2)),
  stop_notice text,
  totp_required boolean not null default false,
  version integer not null default 1
);

create table company_masters (
  id integer generated always as identity primary key,
  company_id integer not null references companies,
  name text not null,
  postal_code text,
  address text,
  phone text,
  registration_number text check (registration_number ~ '^T[0-9]{13}$'),
  bank_account text,
  threshold_day smallint check (threshold_day between 1 and 31),
  due_day smallint not null default 31 check (due_day between 1 and 31),
  tax_basis text not null check (tax_basis in ('inclusive', 'exclusive')),
  rounding text not null check (rounding in ('down', 'half-up', 'up')),
  -- What a family agrees to on applying. Without any, the standard terms apply.
  terms text,
  in_use boolean not null,
  retired boolean not null default false,
  version integer not null default 1,
  unique (company_id, id)
);
create unique index company_masters_one_in_use on company_masters (company_id) where in_use;

create table tax_rates (
  company_id integer not null references companies,
  category text not null check (category in ('standard', 'reduced', 'exempt')),
  valid_from date not null,
  rate smallint not null check (rate between 0 and 100),
  primary key (company_id, category, valid_from)
);

-- Unlike a sequence, a counter rolls back with its transaction, so numbers have no gaps.
create table counters (
  company_id integer not null references companies,
  name text not null,
  value integer not null,
  primary key (company_id, name)
);

create table closed_months (
  company_id integer not null references companies,
  month year_month not null,
  tax_basis text not null check (tax_basis in ('inclusive', 'exclusive')),
  invoice_count integer not null,
  total bigint not null,
  closed_at timestamptz not null,
  closed_by text not null,
  primary key (company_id, month)
);
call make_permanent('closed_months');

create table audit_log (
  id bigint generated always as identity primary key,
  company_id integer not null references companies,
  at timestamptz not null,
  account_id integer,
  actor_name text not null,
  action text not null,
  title text not null,
  subject_table text,
  subject_id integer,
  person_id integer,
  before jsonb,
  after jsonb,
  reason text
);
create index audit_log_by_company on audit_log (company_id, at, id);
create index audit_log_by_action on audit_log (company_id, action);
create index audit_log_by_account on audit_log (account_id, action, id);
create index audit_log_by_person on audit_log (person_id, id) where person_id is not null;
create index audit_log_by_subject on audit_log (subject_table, subject_id) where subject_id is not null;
call make_permanent('audit_log');

create table idempotency_keys (
  company_id integer not null references companies,
  account_id integer not null,
  key text not null,
  request_hash text not null,
  response jsonb,
  created_at timestamptz not null,
  primary key (company_id, account_id, key)
);
`;
