import { Typography } from '@mui/material';
import type { ReactElement } from 'react';
import { useSearchParams } from 'react-router-dom';
import { call } from '@renderer/platform/api';
import { useApi } from '@renderer/platform/queries';
import { Loaded } from '@renderer/ui/loaded';
import { checkCheckout, getPaymentAuth, simulateCheckout } from '@shared/api/collection/card';
import { familyPath } from '@shared/screens/family-screens';
import { BILLS } from '../ui/back';
import { CallUs } from '../ui/call-us';
import { FamilyPage } from '../ui/family-page';
import { CardBill } from './card-bill';
import { Outcome } from './outcome';

/** On the way to the payment page, with `?invoice=` for one invoice. On the way back, with `?checkout=`. */
export default function PaymentScreen(): ReactElement {
  const [query] = useSearchParams();
  const checkout = query.get('checkout');
  return (
    <FamilyPage back={BILLS}>
      <Loaded query={useApi(getPaymentAuth, {})}>
        {({ name, company }) => (
          <>
            <Typography>お支払いになる方：{name} 様</Typography>
            {checkout === null ? (
              <CardBill invoiceId={query.get('invoice')} />
            ) : (
              <OwnOutcome id={checkout} simulation={query.has('simulation')} />
            )}
            <CallUs phone={company.phone} />
          </>
        )}
      </Loaded>
    </FamilyPage>
  );
}

function OwnOutcome({ id, simulation }: { id: string; simulation: boolean }): ReactElement {
  return (
    <Outcome
      query={useApi(checkCheckout, { id }, { fresh: true })}
      simulate={simulation ? () => call(simulateCheckout, { id }) : undefined}
      start={familyPath('users.payment-redirect')}
      next={{ to: BILLS.to, label: 'ご請求の一覧へ' }}
      receipt="領収書は、ご請求の一覧でその月を押すと、保存できます。"
    />
  );
}
