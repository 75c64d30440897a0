export const entryDigest = /* sql */ `
-- Of the application that an entry made. It tells that one sent again from another tab's.
alter table entries add sent_digest text;
`;
