export const relatives = /* sql */ `
-- Someone whom a contractor lets view and pay a contract. It holds only while that person is the contractor.
create table relatives (
  id integer generated always as identity primary key,
  company_id integer not null,
  contract_id integer not null,
  invited_by integer not null,
  name text not null,
  mobile text not null,
  -- Absent until the invitation is taken up, which must be by expires_at.
  person_id integer,
  expires_at timestamptz not null,
  unique (contract_id, mobile),
  foreign key (company_id, contract_id) references contracts (company_id, id),
  foreign key (company_id, invited_by) references people (company_id, id),
  foreign key (company_id, person_id) references people (company_id, id)
);
create index relatives_by_inviter on relatives (invited_by);
create index relatives_by_person on relatives (person_id);
create index relatives_invited on relatives (mobile) where person_id is null;
`;
