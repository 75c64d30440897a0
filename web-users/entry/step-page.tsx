import { Box, Typography } from '@mui/material';
import type { ComponentProps, ReactElement } from 'react';
import type { EntryCustomer } from '@shared/api/families/entry';
import { CallUs } from '../ui/call-us';
import { FamilyPage } from '../ui/family-page';

export type Step = 'user' | 'code' | 'contractor' | 'plan' | 'payment' | 'final';

/** What is numbered. Any step may turn out not to apply, but never a whole stage, so no number is skipped. */
export interface Stage {
  name: string;
  steps: readonly Step[];
}

const PEOPLE = 'ご利用者とご契約者';
export const CHOOSING: readonly Stage[] = [
  { name: 'プランとお支払い', steps: ['plan', 'payment'] },
  { name: '最終確認', steps: ['final'] },
];
export const BY_POSTER: readonly Stage[] = [
  { name: PEOPLE, steps: ['user', 'code', 'contractor'] },
  ...CHOOSING,
];
const BY_LINK: readonly Stage[] = [{ name: PEOPLE, steps: ['code', 'user', 'contractor'] }, ...CHOOSING];

export const stagesOf = ({ by_link }: { by_link: boolean }): readonly Stage[] =>
  by_link ? BY_LINK : BY_POSTER;

interface StepPageProps extends Omit<ComponentProps<typeof FamilyPage>, 'lead' | 'operator'> {
  stages: readonly Stage[];
  step: Step;
  customer?: EntryCustomer | null;
}

/** A page of the flow: how far along it is, and the number to ring. */
export function StepPage({ stages, step, customer, children, ...page }: StepPageProps): ReactElement {
  const order = stages.flatMap(({ steps }) => steps);
  const reached = order.slice(0, order.indexOf(step) + 1);
  const index = stages.findIndex(({ steps }) => steps.includes(step));
  const lead = (
    <Box>
      <Box aria-hidden sx={{ display: 'flex', gap: '6px', mb: 0.75 }}>
        {stages.map(({ name, steps }) => (
          <Box key={name} sx={{ flex: steps.length, display: 'flex', borderRadius: 3, overflow: 'hidden' }}>
            {steps.map((each) => (
              <Box
                key={each}
                sx={{ flex: 1, height: 6, bgcolor: reached.includes(each) ? 'primary.main' : 'divider' }}
              />
            ))}
          </Box>
        ))}
      </Box>
      <Typography color="textSecondary">
        ステップ {index + 1}／{stages.length}：{stages[index]?.name}
      </Typography>
    </Box>
  );
  return (
    <FamilyPage {...page} lead={lead} operator={customer?.operator} companyId={customer?.company_id}>
      {children}
      {customer && step !== 'code' && <CallUs phone={customer.phone} />}
    </FamilyPage>
  );
}
