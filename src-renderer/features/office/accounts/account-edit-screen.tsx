import { Alert } from '@mui/material';
import { useEffect, useEffectEvent, type ReactElement } from 'react';
import { useNavigate, useParams } from 'react-router-dom';
import { getAccount, updateAccount, type Account } from '@shared/api/office/accounts';
import { loadSession, useUser } from '@renderer/entities/login/login';
import { useApi } from '@renderer/platform/queries';
import { useApiForm } from '@renderer/ui/form/use-api-form';
import { LoadedPage } from '@renderer/ui/loaded';
import { Page } from '@renderer/ui/page';
import { AccountForm } from './account-form';
import { AccountChip, CANNOT_CHANGE } from './account-parts';
import { pathOf, useAccountView, useScreenName } from './views';

const ROLE_LISTS = {
  'userRole.edit': 'userRole.index',
  'customerUserRole.edit': 'customerUserRole.index',
} as const;

/** Changes an account, or on a role screen only its role and wards. */
export default function AccountEditScreen(): ReactElement {
  const { id = '' } = useParams();
  const name = useScreenName();
  const roleList =
    name === 'userRole.edit' || name === 'customerUserRole.edit' ? pathOf(ROLE_LISTS[name]) : null;
  return (
    <LoadedPage query={useApi(getAccount, { id }, { fresh: true })}>
      {({ data }) => (
        <Page
          narrow
          title={`${data.name}の${roleList ? '権限' : 'アカウント'}を変更`}
          badges={<AccountChip account={data} />}
        >
          {data.may_change ? (
            <Edit key={data.id} account={data} roleList={roleList} />
          ) : (
            <Alert severity="info" role="note">
              {CANNOT_CHANGE}
            </Alert>
          )}
        </Page>
      )}
    </LoadedPage>
  );
}

function Edit({ account, roleList }: { account: Account; roleList: string | null }): ReactElement {
  const { id, version, name, login, role, wards, customer, section } = account;
  const view = useAccountView(account);
  const navigate = useNavigate();
  const isOwn = useUser().id === id;
  const back = roleList ?? pathOf(view.show, id);
  const defaults = {
    id,
    version,
    name,
    login,
    role,
    section_id: section?.id ?? null,
    ward_ids: wards.map((ward) => ward.id),
  };
  const form = useApiForm(updateAccount, {
    defaults,
    success: '保存しました',
    async onSaved() {
      await navigate(back);
      if (isOwn) await loadSession();
    },
  });
  // The page opens on a cached copy of the account, and a newer one may follow.
  const follow = useEffectEvent(() => {
    if (!form.hasEdits) form.hook.reset(defaults);
  });
  useEffect(() => follow(), [version]);

  return (
    <AccountForm
      form={form}
      roles={view.roles}
      customerId={customer?.id ?? null}
      roleOnly={roleList !== null}
      addressHelp="変更すると、発行済みのリンクとログインは無効になります"
      action="保存"
      cancelTo={back}
    />
  );
}
