import NextIcon from '@mui/icons-material/ChevronRight';
import { Box, Button, Stack, Typography } from '@mui/material';
import type { ReactElement } from 'react';
import { Link, Navigate, useLocation } from 'react-router-dom';
import { EntryCodeBox } from '@renderer/entities/customer/entry-code-box';
import { useApi } from '@renderer/platform/queries';
import { LinkButton } from '@renderer/ui/links';
import { PublicPage } from '@renderer/ui/public-page';
import { getSystemStatus } from '@shared/api/office/company';
import { DEMO_ENTRY_CODE } from '@shared/screens/demo-logins';
import { entryPathOf } from '@shared/rules/entry-code';
import { SystemStatus } from '@shared/enums/office';
import { loginPath, pathTo } from '@shared/screens/screens';
import { useWantedPath } from '@renderer/entities/login/wanted-path';
import { LegalLinks } from '@renderer/ui/legal-links';

const WAYS_IN = [
  { type: 'user', who: 'ご契約者・ご家族の方', how: '携帯番号でログイン' },
  { type: 'customer', who: '病院・施設の方', how: '法人ログイン' },
  { type: 'company', who: '運営会社の方', how: '本社ログイン' },
] as const;

export default function HomeScreen(): ReactElement | null {
  const from = useWantedPath();
  const tried = useLocation().state as { unknownCode?: string } | null;
  const status = useApi(getSystemStatus, {});
  const system = status.data?.data;
  if (status.isPending) return null;
  if (system && system.system_status !== SystemStatus.running)
    return <Navigate to={pathTo('dashboard')} replace />;

  return (
    <PublicPage title="入院セットのご契約・ご請求">
      <Typography>
        入院セットは、寝巻き・タオル・紙おむつ・日用品を、入院・入所中に1日単位でご利用いただけるサービスです。
      </Typography>
      <Typography variant="h2">はじめてのお申込み</Typography>
      <EntryCodeBox unknown={tried?.unknownCode} />
      {system?.demo && (
        <LinkButton to={entryPathOf(DEMO_ENTRY_CODE)} color="secondary">
          デモ：ポスターのQRコードから申し込む
        </LinkButton>
      )}
      <Typography variant="h2">ログイン</Typography>
      <Stack component="nav" aria-label="ログイン" spacing={1.5}>
        {WAYS_IN.map(({ type, who, how }) => (
          <Button
            key={type}
            component={Link}
            to={loginPath(type)}
            state={{ from }}
            variant={type === 'user' ? 'contained' : 'outlined'}
            endIcon={<NextIcon />}
            sx={{ justifyContent: 'space-between', textAlign: 'left', px: 2, py: 1.25 }}
          >
            <span>
              {who}
              <Box component="span" sx={{ display: 'block', fontWeight: 400 }}>
                {how}
              </Box>
            </span>
          </Button>
        ))}
      </Stack>
      {system && <Typography color="textSecondary">運営：{system.company_name}</Typography>}
      <LegalLinks />
    </PublicPage>
  );
}
