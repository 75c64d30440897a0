import type { ReactElement } from 'react';
import { Navigate, useParams } from 'react-router-dom';
import { Form, SubmitButton } from '@renderer/ui/form/form';
import { useApiForm } from '@renderer/ui/form/use-api-form';
import { LinkButton } from '@renderer/ui/links';
import { createContractor } from '@shared/api/families/entry';
import { Relationship } from '@shared/enums/people';
import { familyPath } from '@shared/screens/family-screens';
import { formatAddress } from '@shared/japanese/format';
import { Answers } from '../ui/answers';
import { Panel } from '../ui/family-page';
import { typedIn } from './kept';
import { StepPage, stagesOf } from './step-page';
import { useAdvance, useProgress } from './use-entry';

export default function ContractorConfirmScreen(): ReactElement {
  const { entry, customer } = useProgress();
  const { id = '' } = useParams();
  const advance = useAdvance();
  const signer = createContractor.input.safeParse(typedIn(`contractor ${id}`)).data;
  const form = useApiForm(createContractor, {
    defaults: signer ?? {},
    unguarded: true,
    onSaved: () => advance(),
  });
  const typedAt = familyPath('entry.contractor.input', { id });
  if (!signer) return <Navigate to={typedAt} replace />;

  return (
    <StepPage stages={stagesOf(entry)} step="contractor" customer={customer}>
      <Form form={form}>
        <Panel>
          <Answers
            items={{
              お名前: `${signer.name}（${signer.kana}）`,
              続柄: Relationship.labelOf(signer.relationship),
              ご住所: formatAddress(signer.postal_code, signer.address),
              ご自宅の電話番号: signer.phone,
            }}
          />
        </Panel>
        <SubmitButton size="large">プランを選ぶ</SubmitButton>
        <LinkButton to={typedAt} variant="outlined">
          内容を直す
        </LinkButton>
      </Form>
    </StepPage>
  );
}
