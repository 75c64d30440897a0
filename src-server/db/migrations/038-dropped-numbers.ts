export const droppedNumbers = /* sql */ `
-- A merge or an import could take a number off a person's record and leave its account open.
with closed as (
  update accounts set person_id = null, login = 'closed-' || accounts.id, password_hash = null,
    disabled_at = coalesce(disabled_at, now()), version = accounts.version + 1
  from people where people.id = person_id and login <> coalesce(mobile, phone, '')
  returning accounts.id)
delete from logins where account_id in (select id from closed);
`;
