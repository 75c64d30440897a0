import { Stack } from '@mui/material';
import type { ReactElement } from 'react';
import { sharedInquiries } from '@shared/api/messages/inquiries';
import { pathTo } from '@shared/screens/screens';
import { useApi } from '../../platform/queries';
import { LinkButton } from '../../ui/links';
import { Loaded } from '../../ui/loaded';
import { Section } from '../../ui/page';
import { useMay } from '../login/login';
import { InquiryNote } from './inquiry-parts';

const SHOWN = 3;

/** For a facility's view of a contract. Nothing, unless head office has shared something. */
export function SharedInquiries({ contractId: contract_id }: { contractId: number }): ReactElement {
  const query = useApi(
    sharedInquiries.page,
    useMay(sharedInquiries.page) ? { contract_id, per_page: SHOWN } : null,
  );
  return (
    <Loaded query={query}>
      {({ data, meta }) =>
        data.length > 0 && (
          <Section
            title="本社が受けた問い合わせ"
            actions={
              meta.total > SHOWN && (
                <LinkButton size="small" to={pathTo('sharedInquiries', { contract_id })}>
                  全{meta.total}件を表示
                </LinkButton>
              )
            }
          >
            <Stack spacing={2}>
              {data.map((inquiry) => (
                <InquiryNote key={inquiry.id} inquiry={inquiry} />
              ))}
            </Stack>
          </Section>
        )
      }
    </Loaded>
  );
}
