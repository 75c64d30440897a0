export const access = /* sql */ `
-- Where staff work: at head office, or with a facility at that facility.
create table sections (
  id integer generated always as identity primary key,
  company_id integer not null references companies,
  customer_id integer,
  name text not null,
  retired boolean not null default false,
  version integer not null default 1,
  unique (company_id, id),
  constraint sections_name_is_taken unique nulls not distinct (company_id, customer_id, name),
  foreign key (company_id, customer_id) references customers (company_id, id)
);

create table accounts (
  id integer generated always as identity primary key,
  company_id integer not null references companies,
  role smallint not null check (role in (10, 20, 25, 30, 35, 40)),
  name text not null,
  -- An e-mail address for staff and partners, a mobile number for contractors.
  login text not null,
  password_hash text,
  customer_id integer,
  person_id integer,
  section_id integer,
  is_owner boolean not null default false,
  -- The owner works in another company as a row of that company, which nobody can sign in to.
  stands_for integer references accounts check (stands_for is null or password_hash is null),
  disabled_at timestamptz,
  version integer not null default 1,
  unique (company_id, id),
  unique (company_id, login),
  foreign key (company_id, customer_id) references customers (company_id, id),
  foreign key (company_id, person_id) references people (company_id, id),
  foreign key (company_id, section_id) references sections (company_id, id),
  constraint accounts_partners_have_a_facility check ((role in (30, 35)) = (customer_id is not null)),
  -- A closed family account stays for what refers to it, and belongs to nobody.
  constraint accounts_contractors_are_people
    check (case when role = 40 then person_id is not null or disabled_at is not null else person_id is null end)
);
-- One family may rent from two operators, so only e-mail addresses are unique across companies.
create unique index accounts_one_per_email on accounts (login) where role <> 40;
create index accounts_by_login on accounts (login);
create unique index accounts_one_per_person on accounts (person_id);

create table account_wards (
  company_id integer not null,
  account_id integer not null,
  ward_id integer not null,
  primary key (account_id, ward_id),
  foreign key (company_id, account_id) references accounts (company_id, id),
  foreign key (company_id, ward_id) references wards (company_id, id)
);

create table logins (
  id integer generated always as identity primary key,
  company_id integer not null,
  account_id integer not null,
  -- The owner's stand-in, while this login is switched to another company.
  acting_as integer references accounts,
  -- Opened with an SMS code, which for a short while also lets a password be set.
  by_code boolean not null default false,
  token_hash text not null unique,
  created_at timestamptz not null,
  last_seen_at timestamptz not null,
  -- The earlier of the idle limit and the absolute one.
  expires_at timestamptz not null,
  address text,
  user_agent text,
  foreign key (company_id, account_id) references accounts (company_id, id)
);
create index logins_by_account on logins (account_id);

-- Every server process then ends the event streams that were opened with the old rights.
create function end_streams() returns trigger language plpgsql as $$
begin
  perform pg_notify('hiyori_live',
    json_build_object(tg_argv[0], coalesce(to_jsonb(new), to_jsonb(old)) -> tg_argv[1])::text);
  return null;
end $$;
create trigger end_streams after delete or update of acting_as on logins
  for each row execute function end_streams('loginId', 'id');
create trigger end_streams after update of role, customer_id, person_id, disabled_at on accounts
  for each row execute function end_streams('accountId', 'id');
create trigger end_streams after insert or delete on account_wards
  for each row execute function end_streams('accountId', 'account_id');

create table authenticators (
  company_id integer not null,
  account_id integer primary key,
  secret text,
  -- Shown as a QR code, and not yet proved by a code. The secret in use stays until it is.
  pending_secret text,
  -- The time step of the last code accepted, so that no code works twice.
  last_step integer not null default 0,
  foreign key (company_id, account_id) references accounts (company_id, id)
);

create table recovery_codes (
  company_id integer not null,
  account_id integer not null references authenticators on delete cascade,
  code_hash text not null,
  primary key (account_id, code_hash),
  foreign key (company_id, account_id) references accounts (company_id, id)
);

create table password_tokens (
  token_hash text primary key,
  company_id integer not null,
  account_id integer not null,
  -- A link dies when the account moves to another address.
  sent_to text not null,
  expires_at timestamptz not null,
  foreign key (company_id, account_id) references accounts (company_id, id)
);
create index password_tokens_by_account on password_tokens (account_id);

-- A code sent to a mobile number. Its token names it in an address.
create table sms_codes (
  token_hash text primary key,
  company_id integer not null references companies,
  purpose text not null,
  -- What the code is for, such as an account or an entry's draft. Its purpose says which.
  subject_id integer,
  mobile text not null,
  -- Keyed by the token, so that a copy of the database cannot be searched for six digits.
  code_hash text not null,
  tries smallint not null default 0,
  sent_at timestamptz not null,
  expires_at timestamptz not null
);

-- A number that has just been proved, while its holder chooses, claims or creates an account.
create table proved_numbers (
  ticket_hash text primary key,
  mobile text not null,
  expires_at timestamptz not null
);

create table api_tokens (
  id integer generated always as identity primary key,
  company_id integer not null,
  account_id integer not null,
  name text not null,
  access text not null check (access in ('read', 'write')),
  token_hash text not null unique,
  ending text not null,
  created_at timestamptz not null,
  expires_at timestamptz not null,
  last_used_at timestamptz,
  revoked_at timestamptz,
  foreign key (company_id, account_id) references accounts (company_id, id)
);

-- Belongs to no company: attempts are counted before anyone knows whose they are.
create table throttles (
  key text primary key,
  attempts integer not null,
  expires_at timestamptz not null
);

create table job_runs (
  name text primary key,
  finished_at timestamptz not null,
  failed boolean not null
);

create table outbox (
  id integer generated always as identity primary key,
  company_id integer not null references companies,
  channel text not null check (channel in ('mail', 'sms')),
  recipient text not null,
  subject text,
  body text,
  -- Set when the body holds a secret. It is not sent after this, and is erased once the message is settled.
  secret_until timestamptz,
  -- Set for a notice, which nobody is waiting for. It is given up after this, and as an SMS goes only by day.
  send_until timestamptz,
  status text not null default 'waiting' check (status in ('waiting', 'sent', 'failed', 'cancelled')),
  attempts smallint not null default 0,
  next_attempt_at timestamptz not null,
  last_error text,
  created_at timestamptz not null,
  settled_at timestamptz,
  constraint outbox_keeps_no_spent_secret check (status = 'waiting' or secret_until is null or body is null)
);
create index outbox_due on outbox (channel, (secret_until is null), send_until nulls first, next_attempt_at)
  where status = 'waiting';
create index outbox_unsent on outbox (company_id, status, settled_at) where status <> 'sent';
`;
