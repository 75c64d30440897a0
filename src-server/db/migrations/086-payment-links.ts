export const paymentLinks = /* sql */ `
-- A link is signed, not stored, so that a close writes nothing for it.
create table link_keys (
  company_id integer primary key references companies,
  secret text not null default gen_random_uuid() || ' ' || gen_random_uuid()
);
insert into link_keys (company_id) select id from companies;

create function add_link_key() returns trigger language plpgsql as $$
begin
  insert into link_keys (company_id) values (new.id);
  return null;
end $$;
create trigger add_link_key after insert on companies for each row execute function add_link_key();

-- Each ends all the links that its payer was given before it.
create table link_withdrawals (
  id integer generated always as identity primary key,
  company_id integer not null,
  payer_id integer not null,
  withdrawn_at timestamptz not null,
  withdrawn_by text not null,
  foreign key (company_id, payer_id) references payers (company_id, id)
);
create index link_withdrawals_by_payer on link_withdrawals (payer_id);

-- Payers after this one are new since the restore, and the server that was lost may have given their ids to others.
alter table restores add last_payer_id integer not null default 0;

-- Noted by the server as it starts, for commands that are run without its settings. It has one row at most.
create table served_site (
  singleton boolean primary key default true check (singleton),
  url text not null,
  card_company_id integer
);
`;
