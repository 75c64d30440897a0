export const personal = /* sql */ `
-- A contract's ledger outlives its contractor. Entries up to last_entry_id date from this one's time.
create table former_contractors (
  id integer generated always as identity primary key,
  company_id integer not null,
  contract_id integer not null,
  name text not null,
  last_entry_id integer not null,
  foreign key (company_id, contract_id) references contracts (company_id, id)
);
create index former_contractors_by_contract on former_contractors (contract_id);

-- One row for each time that a receipt is issued.
create table receipts (
  id integer generated always as identity primary key,
  company_id integer not null,
  invoice_id integer not null,
  issue_no integer not null,
  -- Which of the contract's contractors paid, counting from 0.
  tenure integer not null,
  recipient_name text not null,
  amount bigint not null check (amount > 0),
  taxes jsonb not null,
  issued_at timestamptz not null,
  issued_by text not null,
  unique (invoice_id, issue_no),
  foreign key (company_id, invoice_id) references invoices (company_id, id)
);
call make_permanent('receipts');
`;
