import { useState, type ReactElement } from 'react';
import { useNavigate } from 'react-router-dom';
import { useUser } from '@renderer/entities/login/login';
import { OpenItem } from '@renderer/entities/queue/open-item';
import { useApi } from '@renderer/platform/queries';
import { FormDialog } from '@renderer/ui/form/form-dialog';
import { previewEnd } from '@shared/api/stays/ends';
import { EndReason } from '@shared/enums/contracts';
import { EndState } from '@shared/enums/reception';
import { pathTo } from '@shared/screens/screens';
import { EndChip } from './end-chip';
import { EndingFacts, targetOf, type Ending } from './ending';
import { FinalAmount } from './final-amount';
import { useEndForm } from './use-end-form';

export function EndPanel({ ending, next }: { ending: Ending; next: () => void }): ReactElement {
  const { contract, end_on, state } = ending;
  const navigate = useNavigate();
  const isPartner = useUser().customer !== null;
  const [asking, setAsking] = useState(false);
  const preview = useApi(
    previewEnd,
    end_on === null
      ? null
      : { id: contract.id, change: { ...targetOf(ending), end_on, end_reason: EndReason.other } },
    { quiet: true },
  );
  const run = (): void => setAsking(true);

  return (
    <OpenItem
      label="開いている終了"
      title={contract.user.name}
      badges={<EndChip state={state} />}
      actions={[
        state === EndState.waiting &&
          (isPartner
            ? { key: 'E', label: '報告を訂正', run }
            : { key: 'A', label: '確認', primary: true, run }),
        {
          key: 'O',
          label: '契約を開く',
          run: () => void navigate(pathTo('contracts.edit', { id: contract.id })),
        },
      ]}
    >
      <EndingFacts ending={ending} />
      {(preview.data !== undefined || preview.isError) && <FinalAmount preview={preview} />}
      {asking && <EndDialog ending={ending} onClose={() => setAsking(false)} next={next} />}
    </OpenItem>
  );
}

function EndDialog({
  ending,
  onClose,
  next,
}: {
  ending: Ending;
  onClose: () => void;
  next: () => void;
}): ReactElement {
  const { form, action, inputs } = useEndForm(ending, () => {
    onClose();
    next();
  });
  return (
    <FormDialog
      form={form}
      title={`${ending.contract.user.name} 様の${ending.detail?.menu_name ?? '利用'}の終了`}
      action={action}
      wide
      onClose={onClose}
    >
      {inputs}
    </FormDialog>
  );
}
