export const collation = /* sql */ `
-- Two records are compared only if they share one of these keys, so the work never grows with all pairs.
-- No key is a name or a telephone alone: namesakes and households are not duplicates.
create function match_keys_of(person people) returns setof text language sql stable as $$
  with loose as (
    select nullif(translate(person.kana_key, 'ァィゥェォッャュョヮ', 'アイウエオツヤユヨワ'), '') reading,
      substring(person.kana from ' (.+)$') given_name,
      -- 7-2-9 and ７丁目２番９号 are one house, with or without a flat's number after it.
      left(regexp_replace(normalize(coalesce(person.address, ''), nfkc), '[^0-9]', '', 'g'), 3) house,
      to_char(person.birthday, 'YYYYMMDD') born)
  select distinct key from loose, unnest(array[
    'name ' || person.name_key || ' born ' || born,
    'kana ' || reading || ' born ' || born,
    'name ' || person.name_key || ' tel ' || person.phone,
    'name ' || person.name_key || ' tel ' || person.mobile,
    'kana ' || reading || ' tel ' || person.phone,
    'kana ' || reading || ' tel ' || person.mobile,
    'name ' || person.name_key || ' at ' || person.postal_code || ' ' || house,
    -- Someone whose family name has changed. Twins differ in the given name.
    'given ' || given_name || ' born ' || born || ' tel ' || person.phone,
    'given ' || given_name || ' born ' || born || ' tel ' || person.mobile
  ]) key where key is not null
$$;

create table person_match_keys (
  company_id integer not null,
  key text collate "C" not null,
  person_id integer not null references people on delete cascade,
  primary key (company_id, key, person_id)
);
create index person_match_keys_by_person on person_match_keys (person_id);

-- Likely duplicates (status 1), and pairs that a clerk has said are two people (3).
create table collate_pairs (
  id integer generated always as identity primary key,
  company_id integer not null,
  person_id integer not null,
  other_id integer not null check (other_id > person_id),
  status smallint not null default 1 check (status in (1, 3)),
  dismissed_by text,
  dismissed_at timestamptz,
  unique (person_id, other_id),
  foreign key (company_id, person_id) references people (company_id, id) on delete cascade,
  foreign key (company_id, other_id) references people (company_id, id) on delete cascade
);
create index collate_pairs_by_other on collate_pairs (other_id);
create index collate_pairs_by_status on collate_pairs (company_id, status, id);

-- A key that very many share is a placeholder, such as 不明 with the ward's telephone, so only its first few count.
create procedure find_duplicates_of(ids integer[]) language plpgsql set plan_cache_mode = force_custom_plan as $$
begin
  delete from person_match_keys where person_id = any(ids);
  delete from collate_pairs where status = 1 and (person_id = any(ids) or other_id = any(ids));
  with keyed as (
    insert into person_match_keys (company_id, key, person_id)
    select company_id, key, id from people, match_keys_of(people) key where id = any(ids)
    returning *
  ), shared as (
    select keyed.company_id, keyed.person_id a, other.person_id b from keyed, lateral (
      select person_id from person_match_keys stored
      where (stored.company_id, stored.key) = (keyed.company_id, keyed.key) order by person_id limit 10) other
    union all
    select company_id, person_id, unnest(firsts) from keyed join (
      select company_id, key, (array_agg(person_id order by person_id))[1:10] firsts
      from keyed group by company_id, key having count(*) > 1) blocks using (company_id, key)
  )
  insert into collate_pairs (company_id, person_id, other_id)
  select distinct shared.company_id, least(a, b), greatest(a, b) from shared
  where a <> b and (
    select (one.birthday <> two.birthday) is not true from people one, people two where one.id = a and two.id = b)
  order by 2, 3
  on conflict do nothing;
end $$;

create function find_duplicates() returns trigger language plpgsql as $$
declare
  ids integer[];
begin
  if tg_op = 'INSERT' then ids := array(select id from new_rows);
  else ids := array(select id from (
    select id, name_key, kana, birthday, phone, mobile, postal_code, address from new_rows
    except select id, name_key, kana, birthday, phone, mobile, postal_code, address from old_rows) changed);
  end if;
  if ids <> '{}' then call find_duplicates_of(ids); end if;
  return null;
end $$;
create trigger duplicates_on_insert after insert on people
  referencing new table as new_rows execute function find_duplicates();
create trigger duplicates_on_update after update on people
  referencing old table as old_rows new table as new_rows execute function find_duplicates();

-- The record that is folded in is deleted, so nothing can go on pointing at it. What it said is kept here.
create table merges (
  id integer generated always as identity primary key,
  company_id integer not null,
  person_id integer not null,
  from_id integer not null unique,
  from_code text not null,
  from_name text not null,
  from_record jsonb not null,
  -- The kept record as it was before.
  to_record jsonb not null,
  reason text not null,
  merged_by text not null,
  merged_at timestamptz not null,
  unique (company_id, id),
  unique (from_code, company_id),
  foreign key (company_id, person_id) references people (company_id, id)
);
create index merges_by_person on merges (person_id);
create index merges_by_time on merges (company_id, merged_at);

-- Each row that a merge repointed, closed, or dropped because the kept person had its like.
create table merged_rows (
  id integer generated always as identity primary key,
  company_id integer not null,
  merge_id integer not null,
  table_name text not null,
  column_name text not null,
  row_id bigint not null,
  outcome text not null check (outcome in ('moved', 'closed', 'dropped')),
  label text not null,
  foreign key (company_id, merge_id) references merges (company_id, id)
);
create index merged_rows_by_merge on merged_rows (merge_id);
call make_permanent('merged_rows');

-- Every id and code that a person has had, with the record that they lead to now.
create view people_ever as
select company_id, id, code, name, id current_id from people
union all select company_id, from_id, from_code, from_name, person_id from merges;

create table transfers (
  id integer generated always as identity primary key,
  company_id integer not null,
  from_contract_id integer not null,
  to_contract_id integer not null unique,
  reason text,
  transferred_by text not null,
  transferred_at timestamptz not null,
  foreign key (company_id, from_contract_id) references contracts (company_id, id),
  foreign key (company_id, to_contract_id) references contracts (company_id, id)
);
create index transfers_by_origin on transfers (from_contract_id);
create index transfers_by_time on transfers (company_id, transferred_at);
`;
