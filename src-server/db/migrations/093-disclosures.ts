export const disclosures = /* sql */ `
-- What a company's public pages say beside its issuer's profile. A null text is the standard one.
create table disclosures (
  company_id integer primary key references companies,
  representative text,
  contact_email text,
  phone_hours text,
  refund_policy text,
  privacy_policy text
);
`;
