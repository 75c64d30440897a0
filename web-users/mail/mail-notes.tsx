// What other pages say of mail. Each is nothing where there is no mail server.
import type { ReactElement } from 'react';
import { useApi } from '@renderer/platform/queries';
import { LinkButton } from '@renderer/ui/links';
import { getOwnMail, type Mailbox } from '@shared/api/families/mail';
import { familyPath } from '@shared/screens/family-screens';
import { Answers } from '../ui/answers';
import { Panel } from '../ui/family-page';
import { Note } from '../ui/note';

export const REFUSED =
  'ご登録のアドレスへメールが届かなかったため、メールでのお届けを止めています。届かなかった請求書は、郵送します。';

export const useMailbox = (): Mailbox | null => useApi(getOwnMail, {}, { quiet: true }).data?.data ?? null;

export function MailButton(): ReactElement | null {
  const mailbox = useMailbox();
  return (
    mailbox && (
      <LinkButton variant="outlined" to={familyPath('users.mail')}>
        {mailbox.current ? 'メールアドレスの確認・変更' : 'メールで受け取る'}
      </LinkButton>
    )
  );
}

export function MailPanel(): ReactElement | null {
  const mailbox = useMailbox();
  return (
    mailbox && (
      <Panel title="メールでのお届け">
        <Answers items={{ メールアドレス: mailbox.current?.address ?? '未登録' }} />
        <MailButton />
      </Panel>
    )
  );
}

export function RefusedMail(): ReactElement | null {
  const mailbox = useMailbox();
  if (!mailbox?.current?.refused_on) return null;
  return (
    <>
      <Note severity="warning">{REFUSED}</Note>
      <MailButton />
    </>
  );
}
