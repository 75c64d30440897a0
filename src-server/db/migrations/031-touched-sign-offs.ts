export const touchedSignOffs = /* sql */ `
-- Something has been entered since the signing that may bear on the month. Only these need comparing.
alter table sign_offs add touched boolean not null default true;
alter table sign_offs alter touched set default false;

create function touch_sign_offs() returns trigger language plpgsql as $$
begin
  update sign_offs set touched = true
  from (
    select notes.company_id, coalesce(notes.customer_id, contracts.customer_id) customer_id, min(from_on) from_on
    from notes left join contracts on contracts.id = notes.contract_id
    where isfinite(from_on) group by 1, 2) noted
  where not touched and sign_offs.company_id = noted.company_id and month >= to_char(noted.from_on, 'YYYY-MM')
    and sign_offs.customer_id = coalesce(noted.customer_id, sign_offs.customer_id);
  return null;
end $$;
create trigger touch_sign_offs after insert on charge_notes
  referencing new table as notes execute function touch_sign_offs();

-- A facility signs for its applications too, and cancelling one leaves no note.
create function touch_sign_offs_of_contract() returns trigger language plpgsql as $$
begin
  update sign_offs set touched = true
  where not touched and (company_id, customer_id) = (new.company_id, new.customer_id)
    and month >= to_char(new.start_on, 'YYYY-MM');
  return null;
end $$;
create trigger touch_sign_offs after update of process_status on contracts
  for each row when ((old.process_status = 5) <> (new.process_status = 5))
  execute function touch_sign_offs_of_contract();
`;
