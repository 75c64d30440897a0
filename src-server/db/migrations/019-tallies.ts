const INSERT = 'insert into tallies (company_id, figure, customer_id, billed_to, day, amount)';

/** Adds to the tallies whatever a statement does to a table. `deltas` gets rows that have a `sign`. */
function tally(
  table: string,
  events: readonly ('insert' | 'update' | 'delete')[],
  deltas: (rows: string) => string,
): string {
  const [added, removed] = ['select *, 1 sign from new_rows', 'select *, -1 sign from old_rows'];
  const sides = {
    insert: ['new table as new_rows', added],
    update: ['old table as old_rows new table as new_rows', `${added} union all ${removed}`],
    delete: ['old table as old_rows', removed],
  };
  return events
    .map(
      (event) => /* sql */ `
-- A plan is kept, and one made while the tables were empty would scan them for every row of a close.
create function tally_${table}_${event}() returns trigger language plpgsql set enable_seqscan = off set jit = off as $$
begin
  ${INSERT}
  select company_id, figure, customer_id, billed_to, day, sum(amount)
  from (${deltas(`(${sides[event][1]})`)}) deltas (company_id, figure, customer_id, billed_to, day, amount)
  where day is not null group by 1, 2, 3, 4, 5 having sum(amount) <> 0;
  return null;
end $$;
create trigger tally_${event} after ${event} on ${table} referencing ${sides[event][0]}
  execute function tally_${table}_${event}();`,
    )
    .join('\n');
}

const monthOf = (date: string): string => `date_trunc('month', ${date}::timestamp)::date`;
const billedTo = (corporate: string): string =>
  `case when ${corporate} then 'corporate' else 'individual' end`;

const stays = (rows: string): string => /* sql */ `
  select company_id, figure, facility, null, day, sign * step from ${rows} changed, lateral (values
    ('running', customer_id, start_on, 1, process_status <> 5),
    ('running', customer_id, end_on + 1, -1, process_status <> 5),
    ('in_use', null, ${monthOf('start_on')}, 1, process_status = 3),
    ('in_use', null, ${monthOf("(end_on + interval '1 month')")}, -1, process_status = 3)
  ) steps (figure, facility, day, step, counts) where counts`;

const invoices = (rows: string): string => /* sql */ `
  select changed.company_id, 'billed', null::integer, ${billedTo('side.payment_type = 6')}, (month || '-01')::date, side.total
  from ${rows} changed, lateral (
    select changed.payment_type, changed.total
    union all
    select payment_type, -total from invoices voided where voided.id = changed.replaces_id) side`;

const payments = (rows: string): string => /* sql */ `
  select company_id, 'collected', null::integer,
    (select ${billedTo('contract_id is null')} from payers where id = changed.payer_id),
    ${monthOf(`(case kind when 'payment' then entry_on
      else (select entry_on from ledger_entries where id = changed.reverses_id and kind = 'payment') end)`)},
    -amount
  from ${rows} changed where kind in ('payment', 'reversal')`;

// A payer counts from the due date of its oldest debt. Whoever writes here holds the company's books.
const debts = (rows: string): string => /* sql */ `
  with debt as materialized (
    select changed.*, entry.* from ${rows} changed, lateral (
      select coalesce(due_on, entry_on) due_on, case kind when 'invoice' then invoice_id end invoice_id
      from ledger_entries where id = changed.entry_id offset 0) entry
    where remaining > 0),
  payer as materialized (
    select company_id, sign, min(due_on) due_on, (
      select min((select coalesce(due_on, entry_on) from ledger_entries where id = other.entry_id))
      from open_items other
      where other.payer_id = debt.payer_id and other.remaining > 0 and other.entry_id <> all (array_agg(debt.entry_id))
    ) others_due_on
    from debt group by company_id, payer_id, sign)
  select company_id, 'owed', null::integer, null, due_on, sign * remaining from debt
  union all
  select company_id, 'unpaid', null, billed_to, day, sign * remaining from debt, lateral (
    select ${billedTo('payment_type = 6')} billed_to, (month || '-01')::date "day"
    from invoices where id = debt.invoice_id offset 0) invoice
  union all
  select company_id, 'debtors', null, null, least(due_on, others_due_on), sign from payer
  union all
  select company_id, 'debtors', null, null, others_due_on, -sign from payer`;

export const tallies = /* sql */ `
-- The dashboard's figures, as amounts to be summed. Rows are added and never updated, so that no two
-- transactions wait for each other here. \`db/tallies.ts\` folds them together.
create table tallies (
  company_id integer not null,
  figure text not null,
  customer_id integer,
  billed_to text,
  day date not null,
  amount bigint not null
);
create index tallies_by_company on tallies (company_id);

create index exclusions_still_open on exclusions (contract_id) where end_on is null;

${tally('contracts', ['insert', 'update', 'delete'], stays)}
${tally('invoices', ['insert'], invoices)}
${tally('ledger_entries', ['insert'], payments)}
${tally('open_items', ['insert', 'delete'], debts)}
`;
