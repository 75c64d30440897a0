import { Box, Button, Stack, Typography } from '@mui/material';
import type { ReactElement } from 'react';
import { useApi } from '@renderer/platform/queries';
import { getSystemStatus } from '@shared/api/office/company';
import { DEMO_LOGINS, DEMO_PASSWORD } from '@shared/screens/demo-logins';
import { loginTypeOf, Role, type LoginType } from '@shared/enums/roles';

export function DemoLogins({
  type,
  onPick,
}: {
  type: LoginType;
  onPick: (login: string) => void;
}): ReactElement | null {
  if (!useApi(getSystemStatus, {}, { quiet: true }).data?.data.demo) return null;
  return (
    <Stack spacing={1} sx={{ p: 2, borderRadius: 1, bgcolor: 'secondary.light' }}>
      <Typography variant="h2">デモのアカウント</Typography>
      <Typography>
        押すとそのまま入れます。パスワードは{' '}
        <Box component="code" sx={{ whiteSpace: 'nowrap' }}>
          {DEMO_PASSWORD}
        </Box>{' '}
        です。
      </Typography>
      {DEMO_LOGINS.filter(({ role }) => loginTypeOf(role) === type).map(({ role, login }) => (
        <Button
          key={login}
          variant="outlined"
          onClick={() => onPick(login)}
          sx={{
            justifyContent: 'space-between',
            flexWrap: 'wrap',
            columnGap: 1,
            px: 1.5,
            bgcolor: 'background.paper',
          }}
        >
          {Role.labelOf(role)}
          <Box component="span" sx={{ fontWeight: 400 }}>
            {login}
          </Box>
        </Button>
      ))}
    </Stack>
  );
}
