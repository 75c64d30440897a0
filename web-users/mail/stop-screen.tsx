import { Typography } from '@mui/material';
import { useState, type ReactElement } from 'react';
import { useParams } from 'react-router-dom';
import { Form, SubmitButton } from '@renderer/ui/form/form';
import { useApiForm } from '@renderer/ui/form/use-api-form';
import { stopMail } from '@shared/api/families/mail';
import { FamilyPage, Panel } from '../ui/family-page';

const INSTEAD = 'これからの請求書やお知らせは、郵送かショートメッセージ（SMS）でお届けします。';

export default function StopScreen(): ReactElement {
  const { token = '' } = useParams();
  const [stopped, setStopped] = useState<boolean | null>(null);
  const form = useApiForm(stopMail, {
    defaults: { token },
    unguarded: true,
    onSaved: ({ data }) => setStopped(data.stopped),
  });
  return (
    <FamilyPage title={stopped ? 'メールを停止しました' : undefined}>
      <Panel>
        {stopped === null ? (
          <Form form={form}>
            <Typography>このアドレスへのメールを止めます。{INSTEAD}</Typography>
            <SubmitButton>メールを止める</SubmitButton>
          </Form>
        ) : (
          <Typography>
            {stopped
              ? INSTEAD
              : 'このリンクのメールアドレスは、すでに停止か変更がされています。まだメールが届くときは、いちばん新しいメールのリンクをお使いください。'}
          </Typography>
        )}
      </Panel>
    </FamilyPage>
  );
}
