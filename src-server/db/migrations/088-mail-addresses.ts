export const mailAddresses = /* sql */ `
-- A family's is its person's, and so serves all of their contracts. An office's or a facility's is the payer's own.
create table mail_addresses (
  id integer generated always as identity primary key,
  company_id integer not null,
  person_id integer,
  payer_id integer,
  address text not null,
  proved_at timestamptz,
  refused_at timestamptz,
  check ((person_id is null) <> (payer_id is null)),
  foreign key (company_id, person_id) references people (company_id, id),
  foreign key (company_id, payer_id) references payers (company_id, id)
);
create index mail_addresses_by_person on mail_addresses (person_id);
create index mail_addresses_by_payer on mail_addresses (payer_id);
`;
