import type { ReactElement } from 'react';
import { accounts, type Account } from '@shared/api/office/accounts';
import { AccountStatus } from '@shared/enums/accounts';
import { only } from '@shared/enums/define';
import { Role } from '@shared/enums/roles';
import { formatInstant } from '@shared/japanese/format';
import { screens } from '@shared/screens/screens';
import { CustomerFilter } from '@renderer/entities/customer/customer-picker';
import type { Column } from '@renderer/ui/data-table';
import { LinkButton } from '@renderer/ui/links';
import { ChoiceFilter } from '@renderer/ui/list/filters';
import { ListView } from '@renderer/ui/list/list-view';
import { Page } from '@renderer/ui/page';
import { AccountChip, RoleGuide, roleInWords, wardsInWords } from './account-parts';
import { pathOf, useAccountView, useScreenName } from './views';

/** The list of accounts, and the list of who holds which role. */
export default function AccountListScreen(): ReactElement {
  const view = useAccountView();
  const name = useScreenName();
  const ofRoles = name !== view.index;
  const ofFacilities = name === 'customerUser.index';

  const columns: (Column<Account, 'role' | 'name' | 'login'> | false)[] = [
    { label: '氏名', sort: 'name', nowrap: true, cell: (row) => row.name },
    { label: 'メールアドレス', sort: 'login', cell: (row) => row.login },
    ofFacilities && { label: '法人', cell: (row) => row.customer?.name },
    !ofRoles && { label: '部署', minor: true, cell: (row) => row.section?.name },
    { label: '権限', sort: 'role', nowrap: true, cell: roleInWords },
    view.type === 'customer' && { label: '担当病棟', cell: wardsInWords },
    { label: '状態', cell: (row) => <AccountChip account={row} /> },
    !ofRoles && { label: '2段階認証', nowrap: true, cell: (row) => (row.has_totp ? '設定済み' : '未設定') },
    !ofRoles && {
      label: '最終ログイン',
      minor: true,
      nowrap: true,
      cell: (row) => (row.last_login_at === null ? '—' : formatInstant(row.last_login_at)),
    },
  ];

  return (
    <Page
      title={screens[name].title}
      actions={
        !ofRoles && (
          <LinkButton variant="contained" to={pathOf(view.create)}>
            アカウントを招待
          </LinkButton>
        )
      }
    >
      {ofRoles && <RoleGuide roles={view.roles} />}
      <ListView
        key={name}
        list={accounts}
        fixed={{ type: view.type }}
        searchHint="氏名・メールアドレス"
        linkOf={({ id }) => pathOf(ofRoles ? view.editRole : view.show, id)}
        filters={
          <>
            {ofFacilities && <CustomerFilter />}
            <ChoiceFilter name="role" label="権限" options={only(Role, ...view.roles).options} />
            <ChoiceFilter name="status" label="状態" options={AccountStatus.options} />
          </>
        }
        columns={columns.filter((column) => column !== false)}
      />
    </Page>
  );
}
