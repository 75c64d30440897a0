export const printResults = /* sql */ `
-- It was fetched under a claim, and nobody has yet said whether it reached paper or a folder.
alter table print_files add unconfirmed boolean not null default false,
  add check (not unconfirmed or (fetch_count = 1 and sent_on is null));
`;
