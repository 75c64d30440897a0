import { Typography } from '@mui/material';
import { useState, type ReactElement } from 'react';
import { useParams } from 'react-router-dom';
import { useApi } from '@renderer/platform/queries';
import { Form, SubmitButton } from '@renderer/ui/form/form';
import { useApiForm } from '@renderer/ui/form/use-api-form';
import { Loaded } from '@renderer/ui/loaded';
import { checkStopLink, stopMail, type MailSender } from '@shared/api/families/mail';
import { FamilyPage, Panel } from '../ui/family-page';

const INSTEAD = 'これからの請求書やお知らせは、郵送かショートメッセージ（SMS）でお届けします。';

export default function StopScreen(): ReactElement {
  const { token = '' } = useParams();
  // Kept, since a link that has been used no longer says whose it was.
  const [stopped, setStopped] = useState<MailSender | null>(null);
  const query = useApi(checkStopLink, { token });
  const sender = stopped ?? query.data?.data ?? null;
  const form = useApiForm(stopMail, {
    defaults: { token },
    unguarded: true,
    onSaved: ({ data }) => setStopped(data.stopped ? sender : null),
  });
  return (
    <FamilyPage
      title={stopped ? 'メールを停止しました' : undefined}
      operator={sender?.company_name}
      companyId={sender?.company_id}
    >
      <Loaded query={query}>
        {() => (
          <Panel>
            {stopped ? (
              <Typography>{INSTEAD}</Typography>
            ) : sender ? (
              <Form form={form}>
                <Typography>このアドレスへのメールを止めます。{INSTEAD}</Typography>
                <SubmitButton>メールを止める</SubmitButton>
              </Form>
            ) : (
              <Typography>
                このリンクのメールアドレスは、すでに停止か変更がされています。まだメールが届くときは、いちばん新しいメールのリンクをお使いください。
              </Typography>
            )}
          </Panel>
        )}
      </Loaded>
    </FamilyPage>
  );
}
