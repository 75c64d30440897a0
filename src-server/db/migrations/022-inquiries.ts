export const inquiries = /* sql */ `
create table inquiries (
  id integer generated always as identity primary key,
  company_id integer not null references companies,
  received_at timestamptz not null,
  received_by text not null,
  caller_id integer,
  caller_name text not null,
  caller_phone text,
  contract_id integer,
  customer_id integer check (customer_id is not null or contract_id is null),
  affair_type smallint not null,
  subject text not null,
  question text,
  answer text,
  owner_id integer,
  status text not null check (status in ('open', 'working', 'done')),
  follow_up_on date,
  info_sharing smallint not null check (info_sharing = 0 or info_sharing = 1 and customer_id is not null),
  -- Folded once here, which is most of the cost of a search.
  words text not null generated always as (lower(normalize(
    caller_name || ' ' || subject || ' ' || coalesce(question, '') || ' ' || coalesce(answer, ''), nfkc))) stored,
  version integer not null default 1,
  foreign key (company_id, caller_id) references people (company_id, id),
  foreign key (company_id, contract_id) references contracts (company_id, id),
  foreign key (company_id, customer_id) references customers (company_id, id),
  foreign key (company_id, owner_id) references accounts (company_id, id)
);
create index inquiries_by_time on inquiries (company_id, received_at, id) include (status, affair_type, owner_id);
create index inquiries_to_follow_up on inquiries (company_id, follow_up_on) where status <> 'done';
create index inquiries_by_caller on inquiries (caller_id);
create index inquiries_by_contract on inquiries (contract_id);
create index inquiries_by_customer on inquiries (customer_id, received_at);
`;
