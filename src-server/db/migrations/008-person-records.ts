export const personRecords = /* sql */ `
-- Who at a facility added a person. Until the person has a contract, this is why the facility sees them.
create table person_registrations (
  id integer generated always as identity primary key,
  company_id integer not null,
  person_id integer not null,
  customer_id integer not null,
  account_id integer,
  foreign key (company_id, person_id) references people (company_id, id),
  foreign key (company_id, customer_id) references customers (company_id, id),
  foreign key (company_id, account_id) references accounts (company_id, id)
);
create index person_registrations_by_person on person_registrations (person_id);
create index person_registrations_by_customer on person_registrations (customer_id);

-- Nobody on a running contract is retired, whichever way the contract came to run.
create function bring_people_back() returns trigger language plpgsql as $$
begin
  if tg_op = 'INSERT' then
    update people set retired = false, version = version + 1
    where retired and id = any(array(select unnest(array[user_id, contractor_user_id]) from added));
  else
    update people set retired = false, version = version + 1
    where retired and id in (new.user_id, new.contractor_user_id);
  end if;
  return null;
end $$;
create trigger people_back_on_insert after insert on contracts
  referencing new table as added execute function bring_people_back();
create trigger people_back_on_update after update on contracts for each row when (
  (old.user_id, old.contractor_user_id) is distinct from (new.user_id, new.contractor_user_id)
  or coalesce(new.end_on, 'infinity') > old.end_on
  or (old.process_status = 5 and new.process_status <> 5)
) execute function bring_people_back();

-- A clerk has confirmed who pays for a contract, now that this person has died.
create table payer_confirmations (
  id integer generated always as identity primary key,
  company_id integer not null,
  contract_id integer not null,
  person_id integer not null,
  payer_name text not null,
  note text not null,
  confirmed_by text not null,
  confirmed_at timestamptz not null,
  unique (person_id, contract_id),
  foreign key (company_id, contract_id) references contracts (company_id, id),
  foreign key (company_id, person_id) references people (company_id, id)
);

-- The one definition of "collection is on hold": no debit, no mailing and no dunning. A row for each death.
-- A cancelled contract, or one that its facility pays, is held only while it has something of its own open.
create view collection_holds as
select contracts.company_id, contracts.id contract_id, people.id person_id, people.died_on
from people join contracts on people.id in (contracts.user_id, contracts.contractor_user_id)
where people.died_on is not null
  and not exists (select from payer_confirmations where person_id = people.id and contract_id = contracts.id)
  and (contracts.payment_type <> 6 and contracts.process_status <> 5
    or exists (select from payers join open_items on payer_id = payers.id where contract_id = contracts.id));
`;
