export const standing = /* sql */ `
-- A debt does not age while its debit is out: its \`owed_from\` is then the end of time.
-- Rows are removed and added, since that is what the tallies follow.
create function restate_debts(debt_ids integer[]) returns void language plpgsql as $$
declare
  taken open_items[];
begin
  with gone as (delete from open_items where entry_id = any(debt_ids) and remaining > 0 returning open_items item)
  select array_agg(item) into taken from gone;
  insert into open_items (company_id, payer_id, entry_id, remaining, owed_from)
  select item.company_id, item.payer_id, entry_id, remaining,
    case when exists (select from debit_items where debt_id = entry_id and status = 'out') then date '9999-12-31'
      else coalesce(due_on, entry_on) end
  from unnest(taken) item join ledger_entries on ledger_entries.id = entry_id;
end $$;

create function follow_debits() returns trigger language plpgsql as $$
begin
  if tg_op = 'INSERT' then perform restate_debts(array(select debt_id from new_rows));
  else perform restate_debts(array(select debt_id from new_rows union select debt_id from old_rows));
  end if;
  return null;
end $$;
create trigger debts_follow_insert after insert on debit_items
  referencing new table as new_rows execute function follow_debits();
create trigger debts_follow_update after update on debit_items
  referencing old table as old_rows new table as new_rows execute function follow_debits();
select restate_debts(array(select debt_id from debit_items where status = 'out'));

-- A paper that promised a debit is posted again if there will be none. The first is then outdated.
alter table print_items add promised_debit boolean not null default false, add outdated boolean not null default false;
update print_items set promised_debit = true from invoices, print_files
where invoices.id = invoice_id and payment_type = 2 and not had_slip and print_files.id = file_id and fetched_at is not null;
drop index print_items_mailed_once;
create unique index print_items_mailed_once on print_items (invoice_id) where not skipped and not outdated;
create index print_items_by_invoice on print_items (invoice_id);
create index debit_requests_by_month on debit_requests (company_id, month);
`;
