export const masters = /* sql */ `
create table units (
  id integer generated always as identity primary key,
  company_id integer not null references companies,
  name text not null,
  retired boolean not null default false,
  version integer not null default 1,
  unique (company_id, id),
  unique (company_id, name)
);

create table types (
  id integer generated always as identity primary key,
  company_id integer not null references companies,
  name text not null,
  retired boolean not null default false,
  version integer not null default 1,
  unique (company_id, id),
  unique (company_id, name)
);

create table specs (
  id integer generated always as identity primary key,
  company_id integer not null,
  type_id integer not null,
  name text not null,
  position integer not null,
  retired boolean not null default false,
  version integer not null default 1,
  unique (company_id, id),
  unique (type_id, name),
  foreign key (company_id, type_id) references types (company_id, id)
);

create table services (
  id integer generated always as identity primary key,
  company_id integer not null references companies,
  name text not null,
  description text,
  retired boolean not null default false,
  version integer not null default 1,
  unique (company_id, id),
  unique (company_id, name)
);

create table menus (
  id integer generated always as identity primary key,
  company_id integer not null references companies,
  service_id integer,
  unit_id integer,
  type_id integer,
  code text not null,
  name text not null,
  kind text not null check (kind in ('base', 'option')),
  price_type smallint not null check (price_type between 1 and 3),
  -- What a new price starts with. Charges take the category of the dated price.
  tax_category text not null check (tax_category in ('standard', 'reduced', 'exempt')),
  -- Counted in the yearly statement for 医療費控除.
  is_diaper boolean not null default false,
  retired boolean not null default false,
  version integer not null default 1,
  unique (company_id, id),
  unique (company_id, id, kind),
  unique (company_id, code),
  foreign key (company_id, service_id) references services (company_id, id),
  foreign key (company_id, unit_id) references units (company_id, id),
  foreign key (company_id, type_id) references types (company_id, id)
);

create table relations (
  id integer generated always as identity primary key,
  company_id integer not null references companies,
  name text not null,
  postal_code text,
  address text,
  phone text,
  retired boolean not null default false,
  version integer not null default 1,
  unique (company_id, id)
);

create table customers (
  id integer generated always as identity primary key,
  company_id integer not null references companies,
  code text not null,
  name text not null,
  customer_type smallint not null default 1,
  postal_code text,
  address text,
  phone text,
  bill_type smallint not null default 1 check (bill_type between 1 and 3),
  relation_id integer,
  can_qr_entry smallint not null default 1 check (can_qr_entry in (0, 1)),
  -- Whether its staff may chat with its users' families.
  can_chat smallint not null default 0 check (can_chat in (0, 1)),
  retired boolean not null default false,
  version integer not null default 1,
  unique (company_id, id),
  unique (company_id, code),
  foreign key (company_id, relation_id) references relations (company_id, id),
  constraint customers_billed_through_a_relation check (bill_type <> 3 or relation_id is not null)
);

-- What a facility's poster carries. A replaced code stays, so that an old poster can be recognised.
create table entry_codes (
  id integer generated always as identity primary key,
  company_id integer not null,
  customer_id integer not null,
  code text not null unique check (code ~ '^[34679ACEFHJKMNPRTWXY]{10}$'),
  retired_at timestamptz,
  foreign key (company_id, customer_id) references customers (company_id, id)
);
create unique index entry_codes_one_live on entry_codes (customer_id) where retired_at is null;

-- A UUID is the only strong randomness that needs no extension. Hashing it spreads its fixed bits.
create function new_entry_code() returns text language plpgsql as $$
declare
  bytes bytea;
  drawn text;
begin
  loop
    bytes := sha256(uuid_send(gen_random_uuid()));
    select string_agg(
      substr('34679ACEFHJKMNPRTWXY', (get_byte(bytes, i) * 256 + get_byte(bytes, i + 10)) % 20 + 1, 1), '')
    into drawn from generate_series(0, 9) i;
    if not exists (select from entry_codes where code = drawn) then return drawn; end if;
  end loop;
end $$;

create function add_entry_codes() returns trigger language plpgsql as $$
begin
  insert into entry_codes (company_id, customer_id, code) select company_id, id, new_entry_code() from added order by id;
  return null;
end $$;
create trigger add_entry_codes after insert on customers
  referencing new table as added execute function add_entry_codes();

-- A rule holds from its month until the next rule's.
create table commission_rules (
  id integer generated always as identity primary key,
  company_id integer not null,
  customer_id integer not null,
  from_month year_month not null,
  kind text not null check (kind in ('percent', 'per_day', 'none')),
  -- Hundredths of a percent of sales before tax.
  basis_points integer check (basis_points between 1 and 10000),
  yen_per_day integer check (yen_per_day > 0),
  version integer not null default 1,
  unique (company_id, id),
  unique (customer_id, from_month),
  check ((kind = 'percent') = (basis_points is not null) and (kind = 'per_day') = (yen_per_day is not null)),
  foreign key (company_id, customer_id) references customers (company_id, id)
);

create table wards (
  id integer generated always as identity primary key,
  company_id integer not null,
  customer_id integer not null,
  name text not null,
  retired boolean not null default false,
  version integer not null default 1,
  unique (company_id, id),
  unique (customer_id, name),
  foreign key (company_id, customer_id) references customers (company_id, id)
);

-- A facility's menus belong to the row here for their service. The row with none holds the menus with none.
create table customer_services (
  id integer generated always as identity primary key,
  company_id integer not null,
  customer_id integer not null,
  service_id integer,
  description text,
  retired boolean not null default false,
  version integer not null default 1,
  unique (company_id, id),
  unique nulls not distinct (customer_id, service_id),
  foreign key (company_id, customer_id) references customers (company_id, id),
  foreign key (company_id, service_id) references services (company_id, id)
);

create table customer_menus (
  id integer generated always as identity primary key,
  company_id integer not null,
  customer_id integer not null,
  menu_id integer not null,
  -- Set only where the facility calls the menu something else.
  name text,
  -- What it includes, in words for families.
  description text,
  retired boolean not null default false,
  version integer not null default 1,
  unique (company_id, id),
  unique (company_id, customer_id, menu_id),
  foreign key (company_id, customer_id) references customers (company_id, id),
  foreign key (company_id, menu_id) references menus (company_id, id)
);
create index customer_menus_by_customer on customer_menus (customer_id);

-- However a facility comes by a menu, or a menu by another service, the facility has that service.
create function add_customer_services() returns trigger language plpgsql as $$
begin
  if tg_table_name = 'menus' then
    insert into customer_services (company_id, customer_id, service_id)
    select company_id, customer_id, new.service_id from customer_menus where menu_id = new.id order by customer_id
    on conflict do nothing;
  else
    insert into customer_services (company_id, customer_id, service_id)
    select added.company_id, customer_id, service_id from added join menus on menus.id = menu_id
    group by 1, 2, 3 order by min(added.id)
    on conflict do nothing;
  end if;
  return null;
end $$;
create trigger add_customer_services after insert on customer_menus
  referencing new table as added execute function add_customer_services();
create trigger add_customer_services after update of service_id on menus
  for each row when (old.service_id is distinct from new.service_id) execute function add_customer_services();

create table prices (
  id integer generated always as identity primary key,
  company_id integer not null,
  customer_id integer not null,
  menu_id integer not null,
  valid_from date not null,
  unit_price integer not null check (unit_price >= 0),
  tax_category text not null check (tax_category in ('standard', 'reduced', 'exempt')),
  version integer not null default 1,
  unique (customer_id, menu_id, valid_from),
  foreign key (company_id, customer_id, menu_id) references customer_menus (company_id, customer_id, menu_id)
);
`;
