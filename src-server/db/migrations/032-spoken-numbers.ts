export const spokenNumbers = /* sql */ `
-- Numbers as callers give them: 123 for contract C000123, and a telephone's last four digits.
create index contracts_by_serial on contracts (company_id, ltrim(substring(contract_no from '[0-9]+$'), '0'));
create index people_by_phone_ending on people (right(phone, 4)) where phone is not null;
create index people_by_mobile_ending on people (right(mobile, 4)) where mobile is not null;
`;
