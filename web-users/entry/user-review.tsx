import type { ReactElement } from 'react';
import { Navigate } from 'react-router-dom';
import { call } from '@renderer/platform/api';
import { Form, SubmitButton } from '@renderer/ui/form/form';
import { useApiForm } from '@renderer/ui/form/use-api-form';
import { LinkButton } from '@renderer/ui/links';
import { createTemporaryAccount, createUser, type EntryCustomer } from '@shared/api/families/entry';
import { Relationship } from '@shared/enums/people';
import { formatWareki } from '@shared/japanese/dates';
import { formatAddress } from '@shared/japanese/format';
import { Answers } from '../ui/answers';
import { Panel } from '../ui/family-page';
import { typedIn } from './kept';
import { placeInWords } from './shared-inputs';

interface UserReviewProps {
  keptAs: string;
  customer?: EntryCustomer | null;
  /** The number that needs no further code. */
  proved: string | null;
  typedAt: string;
  /** With the hash of the code, if one was sent. */
  onSaved: (hash: string | null) => Promise<void>;
}

export function UserReview({ keptAs, customer, proved, typedAt, onSaved }: UserReviewProps): ReactElement {
  const user = createUser.input.safeParse(typedIn(keptAs)).data;
  const form = useApiForm(createUser, {
    defaults: user ?? {},
    unguarded: true,
    async onSaved({ data }) {
      await onSaved(data.proved || !user ? null : (await call(createTemporaryAccount, user)).data.hash);
    },
  });
  if (!user) return <Navigate to={typedAt} replace />;

  return (
    <Form form={form}>
      <Panel title="入院・入所される方">
        <Answers
          items={{
            お名前: `${user.name}（${user.kana}）`,
            生年月日: `${formatWareki(user.birthday)}（${user.birthday.slice(0, 4)}年）`,
            ご利用先: customer && `${customer.name}\n${placeInWords(customer, user.ward_id, user.room)}`,
          }}
        />
      </Panel>
      <Panel title="お申込みになる方（あなた）">
        <Answers
          items={{
            続柄: Relationship.labelOf(user.relationship),
            ご住所: formatAddress(user.postal_code, user.address),
            携帯番号: user.mobile.replace(/^(\d{3})(\d{4})/, '$1-$2-'),
          }}
        />
      </Panel>
      <SubmitButton size="large">
        {user.mobile === proved ? 'この内容で次へ' : '確認コードを受け取る'}
      </SubmitButton>
      <LinkButton to={typedAt} variant="outlined">
        内容を直す
      </LinkButton>
    </Form>
  );
}
