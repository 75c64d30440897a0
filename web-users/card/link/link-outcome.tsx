import type { ReactElement } from 'react';
import { call } from '@renderer/platform/api';
import { useApi } from '@renderer/platform/queries';
import { checkLinkPayment, simulateLinkPayment } from '@shared/api/collection/pay-links';
import { familyPath } from '@shared/screens/family-screens';
import { Outcome } from '../outcome';

interface LinkOutcomeProps {
  token: string;
  checkout: string;
  simulation: boolean;
}

export function LinkOutcome({ simulation, ...which }: LinkOutcomeProps): ReactElement {
  const bill = familyPath('pay.link', { token: which.token });
  return (
    <Outcome
      query={useApi(checkLinkPayment, which, { fresh: true })}
      simulate={simulation ? () => call(simulateLinkPayment, which) : undefined}
      start={bill}
      next={{ to: bill, label: 'ご請求の画面へ' }}
      receipt="領収書は、マイページで保存できます。郵送をご希望のときは、お電話ください。"
    />
  );
}
