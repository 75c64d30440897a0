export const statements = /* sql */ `
create table commission_statements (
  id integer generated always as identity primary key,
  company_id integer not null,
  customer_id integer not null,
  month year_month not null,
  issued_on date not null,
  customer_name text not null,
  issuer jsonb not null,
  rounding text not null,
  lines jsonb not null,
  amount bigint not null,
  unique (customer_id, month),
  foreign key (company_id, customer_id) references customers (company_id, id)
);
create index commission_statements_by_month on commission_statements (company_id, month);
call make_permanent('commission_statements');

-- With the indexes of invoices and payments, this lets the journal read only its period.
create index ledger_entries_others on ledger_entries (company_id, entry_on) where kind not in ('invoice', 'payment');
`;
