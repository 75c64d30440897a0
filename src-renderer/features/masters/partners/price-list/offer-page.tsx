import { Card } from '@mui/material';
import type { ReactElement, ReactNode } from 'react';
import { useNavigate, useParams } from 'react-router-dom';
import { customerSource } from '@renderer/entities/customer/customer-picker';
import { useUser } from '@renderer/entities/login/login';
import { call } from '@renderer/platform/api';
import { useApi } from '@renderer/platform/queries';
import { LoadedPage } from '@renderer/ui/loaded';
import { Page } from '@renderer/ui/page';
import { Picker } from '@renderer/ui/picker';
import { toastError } from '@renderer/ui/toast';
import { customers } from '@shared/api/masters/partners';
import { getFacilityOffer, type FacilityOffer } from '@shared/api/masters/price-lists';
import { pathTo } from '@shared/screens/screens';

interface OfferPageProps {
  screen: 'customer.service' | 'customer.menu';
  children: (offer: FacilityOffer) => ReactNode;
}

/** Loads the facility that the address names. With none, a partner gets its own, and head office picks one. */
export function OfferPage({ screen, children }: OfferPageProps): ReactElement {
  const { customerCode = null } = useParams();
  const navigate = useNavigate();
  const picking = useUser().customer === null && customerCode === null;
  const query = useApi(getFacilityOffer, picking ? null : { code: customerCode });
  if (!picking) return <LoadedPage query={query}>{({ data }) => children(data)}</LoadedPage>;

  async function open(id: number | null): Promise<void> {
    if (id === null) return;
    const { data } = await call(customers.get, { id });
    await navigate(pathTo(screen, { customerCode: data.code }));
  }
  return (
    <Page narrow title="料金表・ポスター">
      <Card sx={{ p: 2 }}>
        <Picker
          source={customerSource}
          label="法人"
          placeholder="名前で検索"
          autoFocus
          value={null}
          onChange={(id) => void open(id).catch(toastError)}
          sx={{ maxWidth: 420 }}
        />
      </Card>
    </Page>
  );
}
