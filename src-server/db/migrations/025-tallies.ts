const INSERT = 'insert into tallies (company_id, figure, customer_id, billed_to, day, amount)';

/** Adds to the tallies whatever a statement does to a table. Each figure gets rows that have a `sign`. */
function tally(
  table: string,
  events: readonly ('insert' | 'update' | 'delete')[],
  ...figures: ((rows: string) => string)[]
): string {
  const [added, removed] = ['select *, 1 sign from new_rows', 'select *, -1 sign from old_rows'];
  const deltas = (rows: string): string => figures.map((figure) => `(${figure(rows)})`).join(' union all ');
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

// Not a condition, which would let the planner read all of a partial index that it takes to be empty.
const ifKind = (kind: string, column: string): string => `case kind when '${kind}' then ${column} end`;

/** How many rows a long list has. Only invoices are counted by month. */
const sizeOf =
  (list: string, counted = 'true', day = "date '2000-01-01'") =>
  (rows: string): string =>
    `select company_id, '${list}'::text, null::integer, null::text, ${day}, sign from ${rows} changed where ${counted}`;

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
      else (select ${ifKind('payment', 'entry_on')} from ledger_entries where id = changed.reverses_id) end)`)},
    -amount
  from ${rows} changed where kind in ('payment', 'reversal')`;

// A payer counts from the due date of its oldest debt. Whoever writes here holds the company's books.
const debts = (rows: string): string => /* sql */ `
  with debt as materialized (select * from ${rows} changed where remaining > 0),
  payer as materialized (
    select company_id, sign, min(owed_from) due_on, (
      select min(owed_from) from open_items other
      where other.payer_id = debt.payer_id and other.remaining > 0 and other.entry_id <> all (array_agg(debt.entry_id))
    ) others_due_on
    from debt group by company_id, payer_id, sign)
  select company_id, 'owed', null::integer, null, owed_from, sign * remaining from debt
  union all
  select company_id, 'unpaid', null, billed_to, day, sign * remaining from debt, lateral (
    select ${billedTo('payment_type = 6')} billed_to, (month || '-01')::date "day" from invoices
    where id = (select ${ifKind('invoice', 'invoice_id')} from ledger_entries where id = debt.entry_id) offset 0) invoice
  union all
  select company_id, 'debtors', null, null, least(due_on, others_due_on), sign from payer
  union all
  select company_id, 'debtors', null, null, others_due_on, -sign from payer`;

export const tallies = /* sql */ `
-- The dashboard's figures and the sizes of the longest lists, as amounts to be summed. Rows are added and never updated, so that no two
-- transactions wait for each other here. \`db/tallies.ts\` folds them together.
create table tallies (
  company_id integer not null,
  figure text not null,
  customer_id integer,
  billed_to text,
  day date not null,
  amount bigint not null
);
create index tallies_by_company on tallies (company_id, figure);

-- Each payer that has an entry, with the sum of its entries, so that a list can sort by it.
create table balances (
  company_id integer not null,
  payer_id integer primary key,
  amount bigint not null
);
create index balances_by_amount on balances (company_id, amount, payer_id);

create function keep_balances() returns trigger language plpgsql as $$
begin
  insert into balances select company_id, payer_id, sum(amount) from added group by 1, 2 order by 2
  on conflict (payer_id) do update set amount = balances.amount + excluded.amount;
  return null;
end $$;
create trigger keep_balances after insert on ledger_entries
  referencing new table as added execute function keep_balances();

create index exclusions_still_open on exclusions (contract_id) where end_on is null;

${tally('contracts', ['insert', 'update', 'delete'], stays, sizeOf('contracts'))}
${tally('invoices', ['insert'], invoices, sizeOf('invoices', 'true', `(month || '-01')::date`))}
${tally('ledger_entries', ['insert'], payments, sizeOf('payments', `kind = 'payment'`))}
${tally('open_items', ['insert', 'delete'], debts)}
${tally('people', ['insert', 'update', 'delete'], sizeOf('people', 'not retired'))}
${tally('balances', ['insert'], sizeOf('balances'))}
${tally('audit_log', ['insert'], sizeOf('log'))}
`;
