export const announcements = /* sql */ `
create table announcements (
  id integer generated always as identity primary key,
  company_id integer not null references companies,
  title text not null,
  body text not null,
  to_office boolean not null,
  to_staff boolean not null,
  to_families boolean not null,
  reach text not null check (reach in ('all', 'chosen')),
  -- Absent in a draft.
  publish_at timestamptz,
  expires_on date,
  withdrawn boolean not null default false,
  -- Open screens have yet to be told that its time has come. Who sees it does not depend on this.
  to_tell boolean not null default false,
  written_by text not null,
  -- Kept beside the reads, which for one announcement can be hundreds of thousands.
  read_count integer not null default 0,
  version integer not null default 1,
  unique (company_id, id)
);
create index announcements_by_time on announcements (company_id, publish_at);
create index announcements_to_tell on announcements (publish_at) where to_tell;

create table announcement_customers (
  company_id integer not null,
  announcement_id integer not null,
  customer_id integer not null,
  primary key (announcement_id, customer_id),
  foreign key (company_id, announcement_id) references announcements (company_id, id),
  foreign key (company_id, customer_id) references customers (company_id, id)
);
create index announcement_customers_by_customer on announcement_customers (customer_id);

create table announcement_reads (
  company_id integer not null,
  announcement_id integer not null,
  account_id integer not null,
  primary key (account_id, announcement_id),
  foreign key (company_id, announcement_id) references announcements (company_id, id),
  foreign key (company_id, account_id) references accounts (company_id, id)
);
create index announcement_reads_by_announcement on announcement_reads (announcement_id);
`;
