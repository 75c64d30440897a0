import { Alert } from '@mui/material';
import type { ReactElement } from 'react';
import { useParams } from 'react-router-dom';
import { getAccount, type Account } from '@shared/api/office/accounts';
import { AccountStatus } from '@shared/enums/accounts';
import { formatInstant } from '@shared/japanese/format';
import { pathTo, screens } from '@shared/screens/screens';
import { useMay } from '@renderer/entities/login/login';
import { useApi } from '@renderer/platform/queries';
import { Facts } from '@renderer/ui/facts';
import { LinkButton } from '@renderer/ui/links';
import { LoadedPage } from '@renderer/ui/loaded';
import { Page, Section } from '@renderer/ui/page';
import { AccountActions } from './account-actions';
import { AccountChip, CANNOT_CHANGE, RIGHTS, roleInWords, wardsInWords } from './account-parts';

export default function AccountScreen(): ReactElement {
  const { id = '' } = useParams();
  return (
    <LoadedPage query={useApi(getAccount, { id })}>{({ data }) => <Detail account={data} />}</LoadedPage>
  );
}

function Detail({ account }: { account: Account }): ReactElement {
  const { id, name, login, role, customer, status, last_login_at, link_expires_at, may_change } = account;
  const mayReadLog = useMay(screens['actionlog.index']);
  return (
    <Page
      narrow
      title={name}
      badges={<AccountChip account={account} />}
      actions={
        <>
          {mayReadLog && (
            <LinkButton to={pathTo('actionlog.index', { account_id: id })}>この人の操作ログ</LinkButton>
          )}
          {may_change && <AccountActions account={account} />}
        </>
      }
    >
      {!may_change && (
        <Alert severity="info" role="note">
          {CANNOT_CHANGE}
        </Alert>
      )}
      {status === AccountStatus.invited && link_expires_at === null && (
        <Alert severity="warning" role="note">
          使える招待リンクがありません。再招待してください。
        </Alert>
      )}
      <Section title="ログイン">
        <Facts
          items={{
            メールアドレス: login,
            '2段階認証': account.has_totp ? '設定済み' : '未設定',
            最終ログイン: last_login_at && formatInstant(last_login_at),
            リンクの期限: link_expires_at !== null && formatInstant(link_expires_at),
          }}
        />
      </Section>
      <Section title="権限">
        <Facts
          items={{
            所属: customer?.name ?? '本社',
            部署: account.section?.name,
            権限: roleInWords(account),
            担当病棟: customer !== null && wardsInWords(account),
            見られる範囲: RIGHTS[role].sees,
            できること: RIGHTS[role].may,
          }}
        />
      </Section>
    </Page>
  );
}
