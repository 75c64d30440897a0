export const printResults = /* sql */ `
-- What the desk that fetched it called its claim, until someone says whether it reached paper or a folder.
alter table print_files add claim text, add check (claim is null or (fetch_count = 1 and sent_on is null));
`;
