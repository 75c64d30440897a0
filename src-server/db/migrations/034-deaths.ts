export const deaths = /* sql */ `
-- The stay's end and status before its user's death changed them, so that correcting the death can restore them.
alter table contracts add before_death jsonb;

-- Goods handed out after a death are not charged, so its date bears on closed months by itself.
create function note_death() returns trigger language plpgsql as $$
begin
  insert into charge_notes (company_id, contract_id, from_on)
  select company_id, id, least(old.died_on, new.died_on) + 1 from contracts where user_id = new.id;
  return null;
end $$;
create trigger note_death after update of died_on on people
  for each row when (old.died_on is distinct from new.died_on) execute function note_death();

insert into charge_notes (company_id, contract_id, from_on)
select contracts.company_id, contracts.id, died_on + 1 from contracts join people on people.id = user_id
where died_on is not null;

-- An end as 死亡 becomes the death, unless a later stay says otherwise.
update people set died_on = told.end_on, version = version + 1
from (select user_id, max(end_on) end_on from contracts where end_reason = 3 and process_status <> 5 group by user_id) told
where people.id = told.user_id and died_on is null and told.end_on <= current_date + 1
  and not exists (select from contracts where user_id = people.id and process_status <> 5 and start_on > told.end_on);

create temporary table outliving on commit drop as
select contracts.id, died_on, start_on > died_on cancelled from contracts join people on people.id = user_id
where process_status <> 5 and coalesce(end_on, 'infinity') > died_on;

update contracts set version = version + 1,
  before_death = jsonb_build_object('end_on', case when end_reason is distinct from 3 then end_on end,
    'end_reason', nullif(end_reason, 3), 'process_status', process_status, 'cancelled', cancelled),
  process_status = case when cancelled then 5 else process_status end,
  end_reason = case when cancelled then end_reason else 3 end,
  end_confirmed = end_confirmed or not cancelled,
  before_end = coalesce(before_end, (
    select jsonb_build_object('details', jsonb_agg(jsonb_build_object(
      'id', null, 'menu_id', menu_id, 'menu_kind', menu_kind, 'spec_id', spec_id, 'quantity', quantity, 'start_on', detail.start_on,
      'end_on', detail.end_on, 'end_reason', detail.end_reason, 'end_confirmed', detail.end_confirmed)))
    from contract_details detail where contract_id = contracts.id and not cancelled having count(*) > 0))
from outliving where outliving.id = contracts.id;

delete from contract_details using outliving where contract_id = outliving.id and not cancelled and start_on > died_on;
update contract_details set end_on = died_on, end_reason = null, end_confirmed = true
from outliving where contract_id = outliving.id and not cancelled and coalesce(end_on, 'infinity') >= died_on;
drop table outliving;
`;
