import { Box } from '@mui/material';
import type { ReactElement } from 'react';
import { useLocation } from 'react-router-dom';
import { useMay } from '@renderer/entities/login/login';
import { useApi } from '@renderer/platform/queries';
import { LinkButton } from '@renderer/ui/links';
import { getSetup, SETUP_STEPS } from '@shared/api/office/setup';
import { pathTo } from '@shared/screens/screens';
import { hintOf, STEPS, stepsLeft, useFollowing } from './steps';

/** The way back to the checklist, and on to its next step, from the screens that it leads to. */
export function SetupBanner(): ReactElement | null {
  const { pathname } = useLocation();
  const { following } = useFollowing();
  const shown = useMay(getSetup) && following && pathname !== pathTo('dashboard');
  const setup = useApi(getSetup, shown ? {} : null, { quiet: true }).data?.data;
  if (!shown || !setup || setup.stage === 'running') return null;

  const left = stepsLeft(setup);
  if (left.length === 0 && setup.stage !== 'empty') return null;
  const [step] = left;
  const next = step && { ...STEPS[step], hint: hintOf(step, setup) };
  const to = next?.path(setup);
  return (
    <Box
      component="nav"
      aria-label="初期設定の案内"
      sx={{
        px: { xs: 2, md: 3 },
        py: 0.5,
        display: 'flex',
        alignItems: 'center',
        flexWrap: 'wrap',
        columnGap: 2,
        bgcolor: 'primary.light',
        typography: 'body2',
      }}
    >
      <strong>
        初期設定 {SETUP_STEPS.length - left.length} / {SETUP_STEPS.length} 完了
      </strong>
      {next &&
        to &&
        (to.split('?')[0] === pathname ? (
          <span>{next.hint}</span>
        ) : (
          <LinkButton size="small" to={to}>
            次へ：{next.title}
          </LinkButton>
        ))}
      <LinkButton size="small" to={pathTo('dashboard')}>
        初期設定に戻る
      </LinkButton>
    </Box>
  );
}
