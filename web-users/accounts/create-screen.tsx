import type { ReactElement } from 'react';
import { useNavigate } from 'react-router-dom';
import { FAMILY_LOGIN, familyPath } from '@shared/screens/family-screens';
import { FamilyPage } from '../ui/family-page';
import { NumberForm } from './number-form';

export default function CreateScreen(): ReactElement {
  const navigate = useNavigate();
  return (
    <FamilyPage back={{ to: FAMILY_LOGIN, label: 'ログインへ' }}>
      <NumberForm onSent={(token) => navigate(familyPath('account.auth-sms', { token }))}>
        マイページでは、ご利用料金やご請求をいつでも確認できます。申込書にお書きになった携帯番号、または招待が届いた携帯番号を入力してください。
      </NumberForm>
    </FamilyPage>
  );
}
