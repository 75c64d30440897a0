import type { ReactElement } from 'react';
import { useNavigate } from 'react-router-dom';
import { entryPathOf } from '@shared/rules/entry-code';
import { familyPath } from '@shared/screens/family-screens';
import { Note } from '../ui/note';
import { StepPage, stagesOf } from './step-page';
import { useProgress } from './use-entry';
import { UserForm } from './user-form';

export default function InputScreen(): ReactElement {
  const { entry, customer, user } = useProgress();
  const navigate = useNavigate();
  const { by_link, code, relationship, mobile, ward_id, room } = entry;
  const { name, kana, birthday } = user ?? {};
  const home = user?.id === entry.contractor?.id && {
    postal_code: user?.postal_code,
    address: user?.address,
  };
  return (
    <StepPage
      stages={stagesOf(entry)}
      step="user"
      customer={customer}
      back={code === null ? undefined : { to: entryPathOf(code), label: '料金のご案内へ' }}
    >
      {entry.proved && !by_link && user && (
        <Note>{user.name} 様のご登録内容を直します。別の方の分は、このお申込みの後でお申込みください。</Note>
      )}
      <UserForm
        keptAs="user"
        defaults={{ name, kana, birthday, ...home, relationship, mobile, ward_id, room }}
        customer={by_link ? null : customer}
        mobile={by_link ? mobile : null}
        onChecked={() => navigate(familyPath('entry.confirm'))}
      />
    </StepPage>
  );
}
