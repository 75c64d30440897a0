/** Notes the rows that a statement added, changed or removed in a table of dated facts. */
function noteChanges(table: string, select: (rows: string) => string, onUpdate?: string): string {
  const insert = 'insert into charge_notes (company_id, customer_id, contract_id, from_on)';
  const eitherSide =
    '((table old_rows except table new_rows) union all (table new_rows except table old_rows))';
  return /* sql */ `
create function note_${table}() returns trigger language plpgsql as $$
begin
  if tg_op = 'INSERT' then ${insert} ${select('new_rows')};
  elsif tg_op = 'DELETE' then ${insert} ${select('old_rows')};
  else ${insert} ${onUpdate ?? select(eitherSide)};
  end if;
  return null;
end $$;
create trigger note_insert after insert on ${table}
  referencing new table as new_rows execute function note_${table}();
create trigger note_update after update on ${table}
  referencing old table as old_rows new table as new_rows execute function note_${table}();
create trigger note_delete after delete on ${table}
  referencing old table as old_rows execute function note_${table}();
`;
}

const perContract = (date: string) => (rows: string) =>
  `select company_id, null::integer, contract_id, min(${date}) from ${rows} facts group by company_id, contract_id`;

// Most updates only end a long stay. Noting the end, not the start, spares recomputing all its months.
const changedDetails = /* sql */ `
  select n.company_id, null::integer, n.contract_id, min(
    case when (o.menu_id, o.quantity, o.start_on) = (n.menu_id, n.quantity, n.start_on)
      then least(o.end_on, n.end_on) + 1 else least(o.start_on, n.start_on) end)
  from old_rows o join new_rows n using (id)
  where (o.menu_id, o.quantity, o.start_on, o.end_on) is distinct from (n.menu_id, n.quantity, n.start_on, n.end_on)
  group by n.company_id, n.contract_id`;

export const chargeNotes = /* sql */ `
-- "Charges from this date on may have changed", for a contract, a facility or (with neither) a company.
-- A change is noted even if its month is open, because a close of that month may be running unseen.
create table charge_notes (
  id bigint generated always as identity primary key,
  company_id integer not null,
  customer_id integer,
  contract_id integer,
  from_on date not null
);
create index charge_notes_by_date on charge_notes (company_id, from_on);

${noteChanges('contract_details', perContract('start_on'), changedDetails)}
${noteChanges('exclusions', perContract('start_on'))}
${noteChanges('distributions', perContract('distributed_on'))}
${noteChanges(
  'prices',
  (rows) => `select company_id, customer_id, null::integer, min(valid_from) from ${rows} facts group by 1, 2`,
)}
${noteChanges(
  'tax_rates',
  (rows) => `select company_id, null::integer, null::integer, min(valid_from) from ${rows} facts group by 1`,
)}

create function note_acceptance() returns trigger language plpgsql as $$
begin
  insert into charge_notes (company_id, contract_id, from_on)
  select new.company_id, new.id, coalesce(least(new.start_on, min(distributed_on)), 'infinity')
  from distributions where contract_id = new.id;
  return null;
end $$;
create trigger note_acceptance after update of process_status on contracts
  for each row when ((old.process_status = 3) <> (new.process_status = 3)) execute function note_acceptance();

-- A move to or from 法人請求 changes no charge, but the next close must record the new payer.
create function note_new_payer() returns trigger language plpgsql as $$
begin
  insert into charge_notes (company_id, contract_id, from_on) values (new.company_id, new.id, 'infinity');
  return null;
end $$;
create trigger note_new_payer after update of payment_type on contracts
  for each row when ((old.payment_type = 6) <> (new.payment_type = 6)) execute function note_new_payer();
`;
