import type { ReactElement } from 'react';
import { useNavigate, useSearchParams } from 'react-router-dom';
import { useApi } from '@renderer/platform/queries';
import { getFamilyAccount } from '@shared/api/families/accounts';
import { familyPath } from '@shared/screens/family-screens';
import { NumberForm } from '../accounts/number-form';
import { SetPasswordForm } from '../accounts/set-password-form';
import { FamilyPage } from '../ui/family-page';
import { resumePath, useProgress } from './use-entry';

/** Sets a password, or with `?for=login` signs a returning family in. Either way it leads back into the flow. */
export default function AccountScreen(): ReactElement | null {
  const { entry, customer } = useProgress();
  const navigate = useNavigate();
  const returning = useSearchParams()[0].get('for') === 'login';
  const query = useApi(getFamilyAccount, entry.signed_in && !returning ? {} : null, { fresh: true });
  if (query.isLoading) return null;

  const account = query.data?.data;
  const back = resumePath(entry);
  const codeScreen = returning ? 'entry.account.auth-login' : 'entry.account.auth-sms';
  return (
    <FamilyPage
      title={returning ? '以前にご利用の方' : undefined}
      operator={customer?.operator}
      back={{ to: back, label: 'お申込みへ戻る' }}
    >
      {account?.may_set_password ? (
        <SetPasswordForm mobile={account.mobile} onSaved={() => navigate(back, { replace: true })} />
      ) : (
        <NumberForm onSent={(token) => navigate(familyPath(codeScreen, { token }))}>
          {returning
            ? 'ご登録の携帯番号を確認すると、お名前やご住所を入力せずに申し込めます。'
            : 'パスワードを決める前に、携帯番号を確認します。'}
        </NumberForm>
      )}
    </FamilyPage>
  );
}
