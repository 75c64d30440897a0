import { Box, Button, Stack } from '@mui/material';
import type { ReactElement } from 'react';
import { endSession, useUser } from '@renderer/entities/login/login';
import { LinkButton } from '@renderer/ui/links';
import { toastError } from '@renderer/ui/toast';
import { SystemStatus } from '@shared/enums/office';
import { familyPath } from '@shared/screens/family-screens';
import { CallUs } from '../ui/call-us';
import { COLUMN, MENU_ID } from '../ui/family-page';
import { InboxButtons } from './messages/unread';
import { LegalLinks } from '@renderer/ui/legal-links';

export function Footer(): ReactElement {
  const { company, company_id, person_id } = useUser();
  const links = {
    マイページ: familyPath('users.index'),
    ご請求: familyPath('users.bill.list'),
    ご登録情報: familyPath('users.contractor', { id: person_id ?? '' }),
  };
  return (
    <Box component="footer" sx={{ bgcolor: 'background.paper', borderTop: 1, borderColor: 'divider' }}>
      <Stack spacing={2} useFlexGap sx={{ ...COLUMN, py: 2.5 }}>
        <Box
          component="nav"
          id={MENU_ID}
          aria-label="マイページのメニュー"
          sx={{
            display: 'grid',
            gridTemplateColumns: 'repeat(auto-fit, minmax(min(8rem, 100%), 1fr))',
            gap: 1,
            scrollMarginTop: 20,
          }}
        >
          {Object.entries(links).map(([label, to]) => (
            <LinkButton key={label} to={to} variant="outlined">
              {label}
            </LinkButton>
          ))}
          {company.system_status === SystemStatus.running && <InboxButtons />}
          <Button variant="outlined" onClick={() => void endSession().catch(toastError)}>
            ログアウト
          </Button>
        </Box>
        <CallUs phone={company.phone} />
        <LegalLinks companyId={company_id} />
      </Stack>
    </Box>
  );
}
