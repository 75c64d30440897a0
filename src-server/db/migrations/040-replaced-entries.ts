export const replacedEntries = /* sql */ `
-- The sheet's entries whose place its receipt took. Undoing the receipt puts them back.
alter table shipments add replaced jsonb not null default '[]';
`;
