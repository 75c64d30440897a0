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

export function MailButton({ mailbox: { current } }: { mailbox: Mailbox }): ReactElement {
  return (
    <LinkButton variant="outlined" to={familyPath('users.mail')}>
      {current ? 'メールアドレスを確かめる' : 'メールアドレスを登録する'}
    </LinkButton>
  );
}

export function MailPanel(): ReactElement | null {
  const mailbox = useMailbox();
  return (
    mailbox && (
      <Panel title="メールでのお届け">
        <Answers items={{ メールアドレス: mailbox.current?.address ?? '未登録' }} />
        <MailButton mailbox={mailbox} />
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
      <MailButton mailbox={mailbox} />
    </>
  );
}
