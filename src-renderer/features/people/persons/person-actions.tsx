import { useState, type ReactElement } from 'react';
import { useNavigate } from 'react-router-dom';
import { useUser } from '@renderer/entities/login/login';
import { DeathDialog } from '@renderer/entities/person/death-dialog';
import { call } from '@renderer/platform/api';
import { refreshAll } from '@renderer/platform/queries';
import { ActionMenu, type Action } from '@renderer/ui/action-menu';
import { confirm } from '@renderer/ui/confirm';
import { LinkButton } from '@renderer/ui/links';
import { toast, toastError } from '@renderer/ui/toast';
import { retirePerson, type PersonFile } from '@shared/api/people/persons';
import { ServiceState } from '@shared/enums/contracts';
import { allows } from '@shared/enums/roles';
import { pathTo, screens, type ScreenName } from '@shared/screens/screens';
import { WithdrawDeathDialog } from './withdraw-death-dialog';

async function toggleRetired({ id, version, name, retired }: PersonFile): Promise<void> {
  const question = {
    title: '使用を停止しますか？',
    body: `${name} さんを、一覧と選択肢に出さないようにします。過去の契約と請求はそのまま残ります。`,
    action: '停止する',
    destructive: true,
  };
  if (!retired && !(await confirm(question))) return;
  await call(retirePerson, { id, version, retired: !retired }).finally(refreshAll);
  toast(retired ? '使用を再開しました' : '使用を停止しました');
}

export function PersonActions({ person }: { person: PersonFile }): ReactElement {
  const navigate = useNavigate();
  const { role } = useUser();
  const [dialog, setDialog] = useState<'death' | 'withdraw' | null>(null);
  const { id, died_on, retired, office, contracts } = person;
  const stay = contracts.find(
    ({ user_id, service_state }) => user_id === id && service_state === ServiceState.running,
  );

  const link = (label: string, screen: ScreenName, to: string): Action | false =>
    allows(screens[screen].who, role) && { label, run: () => void navigate(to) };
  const actions = [
    link('請求・入金', 'serviceUsers.billIndex', pathTo('serviceUsers.billIndex', { id })),
    stay &&
      died_on === null &&
      link('転院・転所', 'transferUsers', pathTo('transferUsers', { contract: stay.id })),
    link('別の登録に統合（名寄せ）', 'collation.toIndex', pathTo('collation.toIndex', { fromId: id })),
    link('操作ログ', 'actionlog', pathTo('actionlog', { id })),
    office && { label: died_on === null ? '死亡を記録' : '死亡日を訂正', run: () => setDialog('death') },
    office &&
      died_on !== null && { label: '死亡の記録を取消', run: () => setDialog('withdraw'), destructive: true },
    person.can_retire && {
      label: retired ? '使用を再開' : '使用を停止',
      run: () => void toggleRetired(person).catch(toastError),
      destructive: !retired,
    },
  ];

  return (
    <>
      <ActionMenu label="その他" actions={actions.filter((action) => typeof action === 'object')} />
      {died_on === null && (
        <LinkButton to={pathTo('contracts.create', { user: id })} variant="contained">
          この方の契約を登録
        </LinkButton>
      )}
      {dialog === 'death' && <DeathDialog person={person} onClose={() => setDialog(null)} />}
      {dialog === 'withdraw' && <WithdrawDeathDialog person={person} onClose={() => setDialog(null)} />}
    </>
  );
}
