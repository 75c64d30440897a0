import { Box, Typography } from '@mui/material';
import type { ComponentProps, ReactElement } from 'react';
import type { EntryCustomer } from '@shared/api/entry';
import { CallUs } from '../ui/call-us';
import { FamilyPage } from '../ui/family-page';

const NAMES = {
  user: 'ご利用者',
  code: '携帯番号の確認',
  contractor: 'ご契約者',
  plan: 'プラン',
  payment: 'お支払い',
  final: '最終確認',
};
export type Step = keyof typeof NAMES;

export const BY_POSTER: readonly Step[] = ['user', 'code', 'contractor', 'plan', 'payment', 'final'];
const BY_LINK: readonly Step[] = ['code', 'user', 'contractor', 'plan', 'payment', 'final'];

export const stepsOf = ({ by_link }: { by_link: boolean }): readonly Step[] =>
  by_link ? BY_LINK : BY_POSTER;

interface StepPageProps extends Omit<ComponentProps<typeof FamilyPage>, 'lead' | 'operator'> {
  steps: readonly Step[];
  step: Step;
  customer?: EntryCustomer | null;
}

/** A page of the flow: how far along it is, and the number to ring. */
export function StepPage({ steps, step, customer, children, ...page }: StepPageProps): ReactElement {
  const index = steps.indexOf(step);
  const lead = (
    <Box>
      <Box aria-hidden sx={{ display: 'flex', gap: '4px', mb: 0.75 }}>
        {steps.map((each, position) => (
          <Box
            key={each}
            sx={{
              flex: 1,
              height: 6,
              borderRadius: 3,
              bgcolor: position <= index ? 'primary.main' : 'divider',
            }}
          />
        ))}
      </Box>
      <Typography color="textSecondary">
        ステップ {index + 1}／{steps.length}：{NAMES[step]}
      </Typography>
    </Box>
  );
  return (
    <FamilyPage {...page} lead={lead} operator={customer?.operator}>
      {children}
      {customer && step !== 'code' && <CallUs phone={customer.phone} />}
    </FamilyPage>
  );
}
