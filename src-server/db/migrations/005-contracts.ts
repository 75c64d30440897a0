export const contracts = /* sql */ `
create table contracts (
  id integer generated always as identity primary key,
  company_id integer not null,
  contract_no text not null,
  customer_id integer not null,
  user_id integer not null,
  -- Absent while an emergency admission waits for someone to sign.
  contractor_user_id integer,
  relationship smallint,
  process_status smallint not null check (process_status between 1 and 5),
  source text not null default 'import' check (source in ('office', 'facility', 'qr', 'import')),
  -- An imported contract does not say when or by whom it was applied for.
  applied_at timestamptz,
  applied_by text,
  -- Why head office last sent the application back.
  return_message text,
  -- The clerk who has taken it, while it is 処理中.
  handler_id integer,
  payment_type smallint not null check (payment_type between 1 and 6),
  bill_recipient smallint not null default 1 check (bill_recipient between 1 and 3),
  recipient_name text,
  recipient_postal_code text,
  recipient_address text,
  -- The family reads its invoices on the personal page, and wants none by post.
  paperless boolean not null default false,
  -- The span of the details, kept by a trigger so that lists can filter and sort on it.
  start_on date,
  end_on date,
  end_reason smallint,
  end_confirmed boolean not null default false,
  -- The details before an end cut them short, so that moving the end can restore them.
  before_end jsonb,
  note text,
  version integer not null default 1,
  unique (company_id, id),
  unique (company_id, contract_no),
  foreign key (company_id, customer_id) references customers (company_id, id),
  foreign key (company_id, user_id) references people (company_id, id),
  foreign key (company_id, contractor_user_id) references people (company_id, id),
  foreign key (company_id, handler_id) references accounts (company_id, id),
  constraint contracts_other_recipient_is_named check (bill_recipient <> 3 or recipient_name is not null)
);
create index contracts_by_customer on contracts (customer_id, id);
create index contracts_by_user on contracts (user_id);
create index contracts_by_contractor on contracts (contractor_user_id);
create index contracts_by_start on contracts (company_id, start_on, id);
create index contracts_by_end on contracts (company_id, end_on, id);
create index contracts_not_accepted on contracts (company_id, process_status) where process_status <> 3;
create index contracts_end_to_confirm on contracts (company_id, end_on) where end_on is not null and not end_confirmed;
create trigger stays_at_its_facility after update of customer_id on contracts
  for each row when (old.customer_id <> new.customer_id) execute function refuse_change();

create table mandates (
  company_id integer not null,
  contract_id integer primary key,
  bank_code text not null check (bank_code ~ '^[0-9]{4}$'),
  branch_code text not null,
  account_type smallint not null check (account_type in (1, 2)),
  account_number text not null,
  holder text not null,
  status text not null check (status in ('requested', 'active', 'stopped')),
  -- ゆうちょ's 記号 and 番号 are kept as entered, since there are two ways to convert them.
  check (branch_code ~ '^[0-9]{3}$' and account_number ~ '^[0-9]{7}$'
    or bank_code = '9900' and branch_code ~ '^[01][0-9]{3}0$' and account_number ~ '^[0-9]{1,8}$'),
  foreign key (company_id, contract_id) references contracts (company_id, id)
);

-- Each row holds until the next one starts.
create table placements (
  id integer generated always as identity primary key,
  company_id integer not null,
  contract_id integer not null,
  start_on date not null,
  ward_id integer,
  room text,
  unique (contract_id, start_on) deferrable,
  foreign key (company_id, contract_id) references contracts (company_id, id),
  foreign key (company_id, ward_id) references wards (company_id, id)
);
create index placements_by_ward on placements (ward_id);

-- Before the first placement starts, that one applies.
create function placement_on(contract integer, day date) returns setof placements language sql stable as $$
  select * from placements where contract_id = contract
  order by start_on > day, abs(start_on - day) limit 1
$$;

-- Ids are compared as one-number ranges so that no extension (btree_gist) is needed.
create table contract_details (
  id integer generated always as identity primary key,
  company_id integer not null,
  contract_id integer not null,
  menu_id integer not null,
  menu_kind text not null,
  spec_id integer,
  quantity integer not null check (quantity > 0),
  start_on date not null,
  end_on date,
  -- Set when the detail was ended by itself, and not by a plan change or the end of the stay.
  end_reason smallint,
  end_confirmed boolean not null default true,
  check (end_on >= start_on),
  foreign key (company_id, spec_id) references specs (company_id, id),
  foreign key (company_id, contract_id) references contracts (company_id, id),
  foreign key (company_id, menu_id, menu_kind) references menus (company_id, id, kind) on update cascade,
  constraint contract_details_one_base_plan exclude using gist (
    int4range(contract_id, contract_id, '[]') with &&,
    daterange(start_on, end_on, '[]') with &&
  ) where (menu_kind = 'base') deferrable,
  constraint contract_details_no_menu_twice exclude using gist (
    int4range(contract_id, contract_id, '[]') with &&,
    int4range(menu_id, menu_id, '[]') with &&,
    daterange(start_on, end_on, '[]') with &&
  ) where (menu_kind <> 'base') deferrable
);
create index contract_details_by_contract on contract_details (contract_id);
create index contract_details_by_menu on contract_details (menu_id);
create index contract_details_ended on contract_details (company_id, end_confirmed, end_on) where end_reason is not null;

create function keep_contract_span() returns trigger language plpgsql as $$
begin
  update contracts set start_on = span.start_on, end_on = span.end_on
  from (select distinct contract_id from changed) touched,
    lateral (
      select min(start_on) start_on, case when every(end_on is not null) then max(end_on) end end_on
      from contract_details where contract_id = touched.contract_id
    ) span
  where contracts.id = touched.contract_id
    and (contracts.start_on, contracts.end_on) is distinct from (span.start_on, span.end_on);
  return null;
end $$;
create trigger span_on_insert after insert on contract_details
  referencing new table as changed execute function keep_contract_span();
create trigger span_on_update after update on contract_details
  referencing new table as changed execute function keep_contract_span();
create trigger span_on_delete after delete on contract_details
  referencing old table as changed execute function keep_contract_span();

create table exclusions (
  id integer generated always as identity primary key,
  company_id integer not null,
  contract_id integer not null,
  start_on date not null,
  -- One night away has no whole day between, and is kept as a range that ends the day before it starts.
  end_on date check (end_on >= start_on - 1),
  reason smallint not null,
  note text,
  foreign key (company_id, contract_id) references contracts (company_id, id)
);
create index exclusions_by_contract on exclusions (contract_id);

create table distributions (
  id integer generated always as identity primary key,
  company_id integer not null,
  contract_id integer not null,
  menu_id integer not null,
  distribution_no text,
  distributed_on date not null,
  quantity integer not null check (quantity > 0),
  unique (company_id, distribution_no),
  foreign key (company_id, contract_id) references contracts (company_id, id),
  foreign key (company_id, menu_id) references menus (company_id, id)
);
create index distributions_by_contract on distributions (contract_id, distributed_on);
create index distributions_by_date on distributions (company_id, distributed_on);
create index distributions_by_menu on distributions (menu_id);

create function refuse_new_price_type() returns trigger language plpgsql as $$
begin
  if exists (select from contract_details where menu_id = old.id)
    or exists (select from distributions where menu_id = old.id) then
    raise exception 'the price type of a menu in use is fixed'
      using errcode = 'check_violation', constraint = 'menus_price_type_is_fixed';
  end if;
  return null;
end $$;
create trigger price_type_is_fixed after update of price_type on menus
  for each row when (old.price_type <> new.price_type) execute function refuse_new_price_type();

-- A dated change that waits for an answer: anything from a family, or a facility's late entry.
create table change_requests (
  id integer generated always as identity primary key,
  company_id integer not null,
  contract_id integer not null,
  change jsonb not null,
  summary text not null,
  reason text,
  status text not null check (status in ('pending', 'accepted', 'declined', 'withdrawn')),
  origin text not null check (origin in ('family', 'facility')),
  account_id integer,
  requested_by text not null,
  requested_at timestamptz not null,
  answer text,
  answered_by text,
  answered_at timestamptz,
  foreign key (company_id, account_id) references accounts (company_id, id),
  foreign key (company_id, contract_id) references contracts (company_id, id)
);
create index change_requests_by_contract on change_requests (contract_id);
create index change_requests_by_status on change_requests (company_id, status, id);
`;
