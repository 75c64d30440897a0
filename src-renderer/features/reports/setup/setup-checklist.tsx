import DoneIcon from '@mui/icons-material/CheckCircle';
import { Alert, Box, Typography } from '@mui/material';
import type { ReactElement } from 'react';
import { LinkButton, TextLink } from '@renderer/ui/links';
import { Section } from '@renderer/ui/page';
import { SETUP_STEPS, type Setup, type SetupStep } from '@shared/api/office/setup';
import { pathTo } from '@shared/screens/screens';
import { hintOf, STEPS, stepsLeft, useFollowing } from './steps';

export function SetupChecklist({ setup }: { setup: Setup }): ReactElement {
  const left = stepsLeft(setup);
  const doneCount = SETUP_STEPS.length - left.length;
  return (
    <Box sx={{ maxWidth: 920 }}>
      <Section
        title="初期設定"
        flush
        actions={
          <Typography variant="body2">
            {doneCount} / {SETUP_STEPS.length} 完了
          </Typography>
        }
      >
        <Box component="ol" sx={{ m: 0, p: 0, listStyle: 'none' }}>
          {SETUP_STEPS.map((step, index) => (
            <StepRow key={step} number={index + 1} step={step} setup={setup} next={step === left[0]} />
          ))}
        </Box>
        <Box sx={{ p: 2, borderTop: 1, borderColor: 'divider', typography: 'body2' }}>
          {left.length === 0 ? (
            <Alert
              severity="success"
              action={
                <LinkButton variant="contained" size="small" to={pathTo('contracts.create')}>
                  最初の契約を登録
                </LinkButton>
              }
            >
              準備ができました。契約を登録し、月が終わったら「月次締め」で請求書を発行します。
            </Alert>
          ) : (
            <>
              Excel や CSV の単価表・契約一覧があれば、
              <TextLink to={pathTo('import')} underline="always">
                ファイル取込
              </TextLink>
              で2〜5をまとめて登録できます。
            </>
          )}
        </Box>
      </Section>
    </Box>
  );
}

function StepRow({
  number,
  step,
  setup,
  next,
}: {
  number: number;
  step: SetupStep;
  setup: Setup;
  next: boolean;
}): ReactElement {
  const { title, path } = STEPS[step];
  const done = setup.done[step];
  const to = path(setup);
  const verb = done ? '見直す' : '進む';
  return (
    <Box
      component="li"
      sx={{
        display: 'flex',
        alignItems: 'center',
        gap: 2,
        px: 2,
        py: 1.5,
        borderTop: 1,
        borderColor: 'divider',
        bgcolor: next ? 'primary.light' : undefined,
      }}
    >
      <Box
        sx={{
          width: 28,
          flex: 'none',
          display: 'grid',
          placeItems: 'center',
          fontWeight: 700,
          color: 'text.secondary',
        }}
      >
        {done ? <DoneIcon color="success" titleAccess="完了" /> : number}
      </Box>
      <Box sx={{ flex: 1 }}>
        <Typography variant="h3">{title}</Typography>
        <Typography variant="body2" color="textSecondary">
          {hintOf(step, setup)}
        </Typography>
      </Box>
      {to === null ? (
        <Typography variant="body2" color="textSecondary">
          法人の登録後
        </Typography>
      ) : (
        <LinkButton
          to={to}
          variant={next ? 'contained' : 'text'}
          aria-label={`${title}：${verb}`}
          onClick={() => useFollowing.setState({ following: true })}
        >
          {verb}
        </LinkButton>
      )}
    </Box>
  );
}
