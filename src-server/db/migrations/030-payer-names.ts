export const payerNames = /* sql */ `
-- Some banks give a payer's name in kanji.
create index people_by_bank_name on people (company_id, translate(name_key, 'ァィゥェォッャュョヮ', 'アイウエオツヤユヨワ'));
`;
