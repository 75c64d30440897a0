import { Box, Card, Stack, Typography } from '@mui/material';
import type { ReactElement } from 'react';
import { useNavigate, useSearchParams } from 'react-router-dom';
import { useRememberContract } from '@renderer/entities/contract/remembered-contract';
import { InquiryNote } from '@renderer/entities/inquiry/inquiry-parts';
import { useUser } from '@renderer/entities/login/login';
import { useApi } from '@renderer/platform/queries';
import { Form, SubmitButton } from '@renderer/ui/form/form';
import { useApiForm, useValues } from '@renderer/ui/form/use-api-form';
import { Loaded, LoadedPage } from '@renderer/ui/loaded';
import { Page, Section } from '@renderer/ui/page';
import { getContract, type Contract } from '@shared/api/stays/contracts';
import { createInquiry, inquiries } from '@shared/api/messages/inquiries';
import { InfoSharing, InquiryStatus } from '@shared/enums/office';
import { parsePhone } from '@shared/japanese/numbers';
import { pathTo } from '@shared/screens/screens';
import { InquiryInputs } from './inquiry-inputs';

/** `contract_id` and `user_id` say whom it is about. `caller` is a name or number that the header search did not find. */
export default function CreateInquiryScreen(): ReactElement {
  const [params] = useSearchParams();
  const id = params.get('contract_id');
  const query = useApi(getContract, id === null ? null : { id: Number(id) });
  useRememberContract(query.data?.data.id ?? null);
  const key = params.toString();
  if (id === null) return <CreatePage key={key} contract={null} />;
  return <LoadedPage query={query}>{({ data }) => <CreatePage key={key} contract={data} />}</LoadedPage>;
}

function CreatePage({ contract }: { contract: Contract | null }): ReactElement {
  const navigate = useNavigate();
  const [params] = useSearchParams();
  const caller = params.get('caller') ?? '';
  const form = useApiForm(createInquiry, {
    defaults: {
      // About a stay, it is nearly always the contractor who rings.
      caller_id: contract ? contract.contractor_user_id : params.get('user_id'),
      [parsePhone(caller).ok ? 'caller_phone' : 'caller_name']: caller,
      contract_id: contract?.id,
      owner_id: useUser().id,
      status: InquiryStatus.open,
      info_sharing: InfoSharing.internal,
    },
    dropsHidden: true,
    keepsDraft: true,
    success: '問い合わせを記録しました',
    onSaved: () => navigate(pathTo('restoinquiries', { userCode: contract?.user.code })),
  });
  const { caller_id, contract_id } = useValues(form);
  const personId = contract && contract_id === contract.id ? contract.user_id : caller_id;

  return (
    <Page title="問い合わせの記録">
      <Box
        sx={{
          display: 'grid',
          gridTemplateColumns: { xs: 'minmax(0, 1fr)', lg: 'minmax(0, 2fr) minmax(0, 1fr)' },
          gap: 2,
          alignItems: 'start',
        }}
      >
        <Card sx={{ p: 2 }}>
          <Form form={form}>
            <InquiryInputs form={form} />
            <SubmitButton sx={{ alignSelf: 'end' }}>記録する</SubmitButton>
          </Form>
        </Card>
        {personId && <Earlier personId={personId} callerId={caller_id === personId ? null : caller_id} />}
      </Box>
    </Page>
  );
}

interface EarlierProps {
  personId: string | number;
  /** A caller may have rung about another user. */
  callerId?: string | number | null;
}

/** What was asked before, while the caller is still on the line. */
function Earlier({ personId, callerId }: EarlierProps): ReactElement {
  const query = useApi(inquiries.page, { person_id: personId, per_page: 5 }, { quiet: true });
  const ofCaller = useApi(inquiries.page, callerId ? { person_id: callerId, per_page: 5 } : null, {
    quiet: true,
  });
  const known = query.data?.data.map(({ id }) => id) ?? [];
  const others = ofCaller.data?.data.filter(({ id }) => !known.includes(id)) ?? [];
  return (
    <Section title="最近の問い合わせ">
      <Loaded query={query}>
        {({ data }) => (
          <Stack spacing={2}>
            {data.length + others.length === 0 && <Typography variant="body2">ありません。</Typography>}
            {data.map((inquiry) => (
              <InquiryNote key={inquiry.id} inquiry={inquiry} />
            ))}
            {others.length > 0 && <Typography variant="h3">お相手からの、ほかの問い合わせ</Typography>}
            {others.map((inquiry) => (
              <InquiryNote key={inquiry.id} inquiry={inquiry} />
            ))}
          </Stack>
        )}
      </Loaded>
    </Section>
  );
}
