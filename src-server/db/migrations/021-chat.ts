export const chat = /* sql */ `
-- Nothing makes a thread unique, since merging two people may leave one with two about the same contract.
create table chat_threads (
  id integer generated always as identity primary key,
  company_id integer not null references companies,
  kind text not null check (kind in ('office_family', 'office_facility', 'facility_family')),
  customer_id integer check ((customer_id is null) = (kind = 'office_family')),
  person_id integer check ((person_id is null) = (kind = 'office_facility')),
  contract_id integer check (contract_id is not null or kind <> 'facility_family'),
  ward_id integer check (ward_id is null or kind = 'office_facility' and contract_id is null),
  last_number integer not null default 0,
  last_message_id integer,
  last_side text,
  -- A side reads as one: how far it has read, and how many of the other's messages follow that.
  office_read integer not null default 0,
  office_unread integer not null default 0,
  facility_read integer not null default 0,
  facility_unread integer not null default 0,
  family_read integer not null default 0,
  family_unread integer not null default 0,
  -- When to tell the family by SMS, unless it has read by then.
  remind_at timestamptz,
  unique (company_id, id),
  foreign key (company_id, customer_id) references customers (company_id, id),
  foreign key (company_id, person_id) references people (company_id, id),
  foreign key (company_id, contract_id) references contracts (company_id, id),
  foreign key (company_id, ward_id) references wards (company_id, id)
);
create index chat_threads_of_office on chat_threads (company_id, last_message_id, id) include (kind)
  where kind <> 'facility_family' and last_message_id is not null;
create index chat_threads_by_customer on chat_threads (customer_id, last_message_id);
create index chat_threads_by_person on chat_threads (person_id);
create index chat_threads_by_contract on chat_threads (contract_id);
create index chat_threads_unread_at_office on chat_threads (company_id) where office_unread > 0;
create index chat_threads_unanswered_by_office on chat_threads (company_id, last_message_id) where last_side <> 'office';
create index chat_threads_unread_at_facility on chat_threads (customer_id) where facility_unread > 0;
create index chat_threads_to_remind on chat_threads (remind_at) where remind_at is not null;

create table chat_messages (
  id integer generated always as identity primary key,
  company_id integer not null,
  thread_id integer not null,
  -- Given under the thread's row lock, so a reader who sees one number sees all before it.
  number integer not null check (number > 0),
  key text not null,
  side text not null check (side in ('office', 'facility', 'family')),
  sender_name text not null,
  body text not null,
  sent_at timestamptz not null,
  unique (thread_id, number),
  unique (thread_id, key),
  foreign key (company_id, thread_id) references chat_threads (company_id, id)
);
call make_permanent('chat_messages');
`;
