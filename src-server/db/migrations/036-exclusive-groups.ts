export const exclusiveGroups = /* sql */ `
alter table menus add exclusive_group text;
`;
