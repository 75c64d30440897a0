/** Notes a row's key when the row is deleted or the key changes. */
function noteWithdrawn(table: string, columns: string[]): string {
  const keyOf = (row: string): string => columns.map((column) => `${row}.${column}`).join(', ');
  return /* sql */ `
create function withdraw_${table}() returns trigger language plpgsql as $$
begin
  insert into withdrawn_rows values (old.company_id, '${table}', concat_ws(' ', ${keyOf('old')})) on conflict do nothing;
  return null;
end $$;
create trigger withdraw_on_delete after delete on ${table}
  for each row when ((${keyOf('old')}) is not null) execute function withdraw_${table}();
create trigger withdraw_on_update after update of ${columns.join(', ')} on ${table}
  for each row when ((${keyOf('old')}) is distinct from (${keyOf('new')})) execute function withdraw_${table}();
`;
}

/** What was withdrawn before there were triggers is in the action log. A key that is still stored does no harm here. */
function fromLog(table: string, part: string, key: string): string {
  return /* sql */ `
insert into withdrawn_rows
select company_id, '${table}', ${key} from audit_log, jsonb_array_elements(before->'${part}') entry
where subject_table = 'contracts' and jsonb_typeof(before->'${part}') = 'array' and ${key} is not null
on conflict do nothing;
`;
}

export const imports = /* sql */ `
alter table customers add beds integer check (beds > 0);

create table import_mappings (
  id integer generated always as identity primary key,
  company_id integer not null references companies,
  -- A digest of the sheet's headings.
  signature text not null,
  name text not null,
  kind text not null,
  columns jsonb not null,
  "values" jsonb not null,
  saved_at timestamptz not null,
  saved_by text not null,
  unique (company_id, signature)
);

-- The codes that a spreadsheet would strip of their zeros. Any other is found by its own index.
create index contracts_by_bare_no on contracts (company_id, ltrim(contract_no, '0')) where contract_no like '0%';
create index people_by_bare_code on people (company_id, ltrim(code, '0')) where code like '0%';
create index payments_by_bare_no on ledger_entries (company_id, ltrim(payment_no, '0')) where payment_no like '0%';
create index distributions_by_bare_no on distributions (company_id, ltrim(distribution_no, '0'))
  where distribution_no like '0%';

-- The keys of rows that were cancelled or replaced, so that an old file does not bring them back.
create table withdrawn_rows (
  company_id integer not null references companies,
  source text not null,
  key text not null,
  primary key (company_id, source, key)
);
${noteWithdrawn('contract_details', ['contract_id', 'menu_id', 'start_on'])}
${noteWithdrawn('exclusions', ['contract_id', 'start_on'])}
${noteWithdrawn('distributions', ['distribution_no'])}
${noteWithdrawn('prices', ['customer_id', 'menu_id', 'valid_from'])}
${noteWithdrawn('mandates', ['contract_id', 'bank_code', 'branch_code', 'account_number'])}

create function withdraw_contractor() returns trigger language plpgsql as $$
begin
  insert into withdrawn_rows
  select old.company_id, 'contractors', old.id || ' ' || known_as
  from people, unnest(array[name_key, code]) known_as where people.id = old.contractor_user_id
  on conflict do nothing;
  return null;
end $$;
create trigger withdraw_contractor after update of contractor_user_id on contracts
  for each row when (old.contractor_user_id <> new.contractor_user_id) execute function withdraw_contractor();

${fromLog('contract_details', 'details', `subject_id || ' ' || (entry->>'menu_id') || ' ' || (entry->>'start_on')`)}
${fromLog('exclusions', 'exclusions', `subject_id || ' ' || (entry->>'start_on')`)}
${fromLog('distributions', 'distributions', `(entry->>'distribution_no')`)}

insert into withdrawn_rows
select log.company_id, 'prices', customer_id || ' ' || menu_id || ' ' || (before->>'valid_from')
from audit_log log join customer_menus on customer_menus.id = subject_id
where subject_table = 'customer_menus' and before->>'valid_from' is not null
on conflict do nothing;

insert into withdrawn_rows
select log.company_id, 'contractors', subject_id || ' ' || known_as
from audit_log log join people on people.id::text = before->>'contractor_user_id', unnest(array[name_key, code]) known_as
where subject_table = 'contracts'
on conflict do nothing;
`;
