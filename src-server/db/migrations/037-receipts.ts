export const receipts = /* sql */ `
-- Money that a contractor paid may be entered after they have left. The log has the time of an earlier change.
alter table former_contractors add left_at timestamptz;
update former_contractors former set left_at = (
  select min(at) from audit_log
  where subject_table = 'contracts' and subject_id = former.contract_id
    and former.name = (select name from people where id = (before ->> 'contractor_user_id')::integer));

-- A receipt is void once one of these has been taken back. Earlier receipts are judged by their amount alone.
alter table receipts add payment_ids jsonb not null default '[]';
`;
