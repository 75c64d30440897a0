import type { ReactElement } from 'react';
import { useNavigate } from 'react-router-dom';
import { FAMILY_LOGIN, familyPath } from '@shared/screens/family-screens';
import { FamilyPage } from '../ui/family-page';
import { NumberForm } from './number-form';

export default function ForgotPasswordScreen(): ReactElement {
  const navigate = useNavigate();
  return (
    <FamilyPage back={{ to: FAMILY_LOGIN, label: 'ログインへ' }}>
      <NumberForm onSent={(token) => navigate(familyPath('account.auth-sms', { token, for: 'reset' }))}>
        ご登録の携帯番号を入力してください。ショートメッセージ（SMS）で届く確認コードを入力すると、新しいパスワードを決められます。
      </NumberForm>
    </FamilyPage>
  );
}
