import { Typography } from '@mui/material';
import { useState, type ReactElement } from 'react';
import { useParams } from 'react-router-dom';
import { useApi } from '@renderer/platform/queries';
import { Form, SubmitButton } from '@renderer/ui/form/form';
import { TextInput } from '@renderer/ui/form/inputs';
import { useApiForm } from '@renderer/ui/form/use-api-form';
import { Loaded } from '@renderer/ui/loaded';
import { checkMailLink, proveMail, type MailSender } from '@shared/api/families/mail';
import { FamilyPage, Panel } from '../ui/family-page';

export default function ProveScreen(): ReactElement {
  const { token = '' } = useParams();
  // Kept, since a link that has been used no longer says whose it was.
  const [provedTo, setProvedTo] = useState<MailSender | null>(null);
  const query = useApi(checkMailLink, { token });
  const sender = provedTo ?? query.data?.data ?? null;
  const company = { operator: sender?.company_name, companyId: sender?.company_id };
  const form = useApiForm(proveMail, {
    defaults: { token },
    unguarded: true,
    onSaved: () => setProvedTo(sender),
  });
  if (provedTo) {
    return (
      <FamilyPage title="メールアドレスを登録しました" {...company}>
        <Panel>
          <Typography>
            これからのお知らせは、このアドレスへお届けします。この画面は閉じてかまいません。
          </Typography>
        </Panel>
      </FamilyPage>
    );
  }
  return (
    <FamilyPage {...company}>
      <Loaded query={query}>
        {({ data }) => (
          <Panel>
            {data === null ? (
              <Typography>
                このリンクは、有効期限が切れたか、すでに使われています。登録がまだのときは、マイページかお電話で、もう一度お申し出ください。
              </Typography>
            ) : (
              <Form form={form}>
                <Typography>このメールアドレスで、請求書やお知らせを受け取れるようにします。</Typography>
                {data.needs_code && (
                  <TextInput
                    field={form.field('code')}
                    label="確認番号（6桁）"
                    help="マイページに表示された番号か、担当者がお伝えした番号です"
                    inputMode="numeric"
                    autoComplete="off"
                  />
                )}
                <SubmitButton>登録する</SubmitButton>
              </Form>
            )}
          </Panel>
        )}
      </Loaded>
    </FamilyPage>
  );
}
