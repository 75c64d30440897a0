import type { ReactElement } from 'react';
import { Navigate, useParams } from 'react-router-dom';
import { useApi } from '@renderer/platform/queries';
import { Form, SubmitButton } from '@renderer/ui/form/form';
import { useApiForm } from '@renderer/ui/form/use-api-form';
import {
  chooseUser,
  getEntryCustomer,
  getEntryUser,
  getKnown,
  type EntryCustomer,
  type EntryPerson,
} from '@shared/api/families/entry';
import { Relationship } from '@shared/enums/people';
import { formatWareki } from '@shared/japanese/dates';
import { Answers } from '../ui/answers';
import { Panel } from '../ui/family-page';
import { ClosedPage, hasStatus } from './closed-page';
import { typedIn, useKeepTyped } from './kept';
import { PlaceInputs, RelationshipInput } from './shared-inputs';
import { BY_POSTER, StepPage } from './step-page';
import { useAdvance } from './use-entry';

export default function CustomerScreen(): ReactElement | null {
  const { userId = '', customerId = '' } = useParams();
  const customer = useApi(getEntryCustomer, { customerId });
  const user = useApi(getEntryUser, { userId });
  const known = useApi(getKnown, user.data ? {} : null);
  const failed = [customer, user, known].find(({ isError, data }) => isError && !data);
  if (failed)
    return [401, 403, 404].some((status) => hasStatus(failed.error, status)) ? (
      <Navigate to="/" replace />
    ) : (
      <ClosedPage query={failed} />
    );
  if (!customer.data || !user.data || !known.data) return null;

  const relationship =
    known.data.data.users.find(({ id }) => id === Number(userId))?.relationship ?? undefined;
  return <KnownUser customer={customer.data.data} user={user.data.data} relationship={relationship} />;
}

interface KnownUserProps {
  customer: EntryCustomer;
  user: EntryPerson;
  relationship?: Relationship;
}

function KnownUser({ customer, user, relationship }: KnownUserProps): ReactElement {
  const advance = useAdvance();
  const keptAs = `known ${user.id} ${customer.id}`;
  const form = useApiForm(chooseUser, {
    defaults: { customer_id: customer.id, user_id: user.id, relationship, ...typedIn(keptAs) },
    unguarded: true,
    onSaved: () => advance(),
  });
  useKeepTyped(keptAs, form);
  return (
    <StepPage stages={BY_POSTER} step="contractor" customer={customer}>
      <Form form={form}>
        <Panel>
          <Answers
            items={{
              ご利用者: `${user.name} 様`,
              生年月日: user.birthday && formatWareki(user.birthday),
              あなたの続柄: relationship && Relationship.labelOf(relationship),
              ご利用先: customer.name,
            }}
          />
          {!relationship && <RelationshipInput field={form.field('relationship')} self={false} />}
          <PlaceInputs customer={customer} field={form.field} />
        </Panel>
        <SubmitButton size="large">次へ</SubmitButton>
      </Form>
    </StepPage>
  );
}
