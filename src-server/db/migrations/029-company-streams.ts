export const companyStreams = /* sql */ `
-- An open screen learns of these by connecting again.
create trigger end_streams after update of name, system_status, stop_notice, totp_required on companies
  for each row execute function end_streams('companyId', 'id');
`;
