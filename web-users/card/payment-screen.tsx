import { Typography } from '@mui/material';
import type { ReactElement } from 'react';
import { useSearchParams } from 'react-router-dom';
import { useApi } from '@renderer/platform/queries';
import { Loaded } from '@renderer/ui/loaded';
import { getPaymentAuth } from '@shared/api/collection/card';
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
              <Outcome id={checkout} simulation={query.has('simulation')} />
            )}
            <CallUs phone={company.phone} />
          </>
        )}
      </Loaded>
    </FamilyPage>
  );
}
