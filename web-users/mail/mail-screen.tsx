import { Button, Typography } from '@mui/material';
import { useState, type ReactElement } from 'react';
import { call } from '@renderer/platform/api';
import { refreshAll, useApi } from '@renderer/platform/queries';
import { confirm } from '@renderer/ui/confirm';
import { Form, SubmitButton } from '@renderer/ui/form/form';
import { TextInput } from '@renderer/ui/form/inputs';
import { useApiForm } from '@renderer/ui/form/use-api-form';
import { Loaded } from '@renderer/ui/loaded';
import { toast, toastError } from '@renderer/ui/toast';
import { getOwnMail, removeOwnMail, requestOwnMail, type Mailbox } from '@shared/api/families/mail';
import { Answers } from '../ui/answers';
import { HOME } from '../ui/back';
import { FamilyPage, Panel } from '../ui/family-page';
import { Note } from '../ui/note';
import { REFUSED } from './mail-notes';

const INVOICES_TOO =
  'ご契約の「お支払い方法・あて先を変える」で「請求書の郵送はいらない」を選ぶと、請求書もメールでご案内します。';

export default function MailScreen(): ReactElement {
  return (
    <FamilyPage back={HOME}>
      <Loaded query={useApi(getOwnMail, {}, { fresh: true })}>
        {({ data }) =>
          data ? <Addresses {...data} /> : <Typography>このお手続きは、ご利用いただけません。</Typography>
        }
      </Loaded>
    </FamilyPage>
  );
}

async function remove(only_pending: boolean): Promise<void> {
  const body = 'これからの請求書やお知らせは、郵送かショートメッセージ（SMS）でお届けします。';
  if (!only_pending && !(await confirm({ title: 'メールでのお届けをやめますか？', body, action: 'やめる' })))
    return;
  await call(removeOwnMail, { only_pending }).then(({ message }) => toast(message), toastError);
  refreshAll();
}

function Addresses({ current, pending }: Mailbox): ReactElement {
  const [changing, setChanging] = useState(false);
  const works = current?.refused_on === null;
  const asks = changing || (pending ? pending.state !== 'waiting' : !works);
  return (
    <>
      {pending?.state === 'waiting' && (
        <Panel title="あと少しで完了です">
          <Typography sx={{ overflowWrap: 'anywhere' }}>
            <strong>{pending.address}</strong>{' '}
            へ確認メールをお送りしました。メールのリンクを開き、たずねられたら次の番号を入力してください。
          </Typography>
          <Answers
            items={{
              確認番号: (
                <Typography sx={{ fontSize: '2rem', fontWeight: 600, letterSpacing: '0.15em' }}>
                  {pending.code}
                </Typography>
              ),
            }}
          />
          <Typography color="textSecondary">届かないときは、迷惑メールのフォルダもご覧ください。</Typography>
          {!asks && (
            <Button variant="outlined" onClick={() => setChanging(true)}>
              アドレスを直す・もう一度送る
            </Button>
          )}
          <Button onClick={() => void remove(true)}>この登録を取りやめる</Button>
        </Panel>
      )}
      {current && (
        <Panel>
          <Answers items={{ ご登録のメールアドレス: current.address }} />
          {works ? (
            <Typography>
              {pending?.state === 'waiting'
                ? '新しいアドレスの確認が済むまでは、こちらへお届けします。'
                : `お知らせは、このアドレスへお届けします。${INVOICES_TOO}`}
            </Typography>
          ) : (
            <Note severity="warning">{REFUSED}</Note>
          )}
          {!asks && !pending && (
            <Button variant="outlined" onClick={() => setChanging(true)}>
              メールアドレスを変える
            </Button>
          )}
          <Button onClick={() => void remove(false)}>メールでのお届けをやめる</Button>
        </Panel>
      )}
      {asks && (
        <Panel title={current ? '新しいメールアドレス' : 'メールアドレスの登録'}>
          {pending?.state === 'refused' && (
            <Note severity="warning">確認メールをお届けできませんでした。アドレスをお確かめください。</Note>
          )}
          {pending?.state === 'lapsed' && (
            <Note>確認メールのリンクが使えなくなりました。もう一度お送りします。</Note>
          )}
          {!current && !pending && (
            <Typography>
              お知らせをメールでお届けします。{INVOICES_TOO}
              メールには、ご利用者や病院・施設のお名前を書きません。
            </Typography>
          )}
          <AddressForm
            address={pending?.address ?? (current && !works ? current.address : '')}
            onSent={() => setChanging(false)}
          />
          {pending && pending.state !== 'waiting' && (
            <Button onClick={() => void remove(true)}>この登録を取りやめる</Button>
          )}
        </Panel>
      )}
    </>
  );
}

function AddressForm({ address, onSent }: { address: string; onSent: () => void }): ReactElement {
  const form = useApiForm(requestOwnMail, { defaults: { address }, unguarded: true, onSaved: onSent });
  return (
    <Form form={form}>
      <TextInput
        field={form.field('address')}
        label="メールアドレス"
        inputMode="email"
        autoComplete="email"
      />
      <SubmitButton>確認メールを送る</SubmitButton>
    </Form>
  );
}
