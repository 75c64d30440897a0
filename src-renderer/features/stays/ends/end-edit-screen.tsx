import type { ReactElement } from 'react';
import { useNavigate, useParams } from 'react-router-dom';
import { Form, SubmitButton } from '@renderer/ui/form/form';
import { Page, Section } from '@renderer/ui/page';
import { pathTo } from '@shared/screens/screens';
import { EndChip } from './end-chip';
import { useEndKind } from './end-kinds';
import { EndingFacts, LoadedEnding, type Ending } from './ending';
import { useEndForm } from './use-end-form';

export default function EndEditScreen(): ReactElement {
  const { id = '' } = useParams();
  return (
    <LoadedEnding key={id} kind={useEndKind()} id={Number(id)} page>
      {(ending) => <EndPage ending={ending} />}
    </LoadedEnding>
  );
}

function EndPage({ ending }: { ending: Ending }): ReactElement {
  const { contract, detail, state } = ending;
  const navigate = useNavigate();
  const { form, action, inputs } = useEndForm(
    ending,
    () => void navigate(pathTo('serviceEnd', { tab: detail ? 'details' : null })),
  );
  return (
    <Page
      narrow
      title={`${contract.user.name} 様の${detail ? '明細' : '契約'}の終了`}
      badges={<EndChip state={state} />}
    >
      <Section title="利用の内容">
        <EndingFacts ending={ending} />
      </Section>
      <Section title="終了日と理由">
        <Form form={form}>
          {inputs}
          <SubmitButton sx={{ alignSelf: 'flex-end' }}>{action}</SubmitButton>
        </Form>
      </Section>
    </Page>
  );
}
