import { useState, type ReactElement } from 'react';
import { getDossier, writeOffArrears, type Standing } from '@shared/api/collection/arrears';
import { getPlanPdf, releaseHold, withdrawPlan, withdrawPromise } from '@shared/api/collection/deferrals';
import { PlanState, PromiseState } from '@shared/enums/arrears';
import { ActionMenu, type Action } from '@renderer/ui/action-menu';
import { ReasonDialog } from '@renderer/ui/form/reason-dialog';
import { usePaper } from '@renderer/ui/use-paper';
import { useMay } from '../login/login';
import { payerName } from '../payer/names';
import { HoldDialog, PromiseDialog, WriteOffDialog } from './arrears-dialogs';
import { PlanDialog } from './plan-dialog';
import { RemindDialog } from './remind-dialog';

type Dialog = 'remind' | 'promise' | 'withdraw' | 'plan' | 'withdrawPlan' | 'hold' | 'release' | 'writeOff';

export function ArrearsActions({ payer, inRow }: { payer: Standing; inRow?: boolean }): ReactElement {
  const [dialog, setDialog] = useState<Dialog | null>(null);
  const mayWriteOff = useMay(writeOffArrears);
  const mayDisclose = useMay(getDossier);
  const [show, paper] = usePaper();
  const { id, ages, balance, promise, plan, hold } = payer;
  const onClose = (): void => setDialog(null);
  const offer = (when: boolean, label: string, opens: Dialog): Action[] =>
    when ? [{ label, run: () => setDialog(opens), destructive: opens === 'writeOff' }] : [];

  return (
    // Clicks in a menu or dialog bubble through React to the table row, which would follow its link.
    <span role="presentation" onClick={(event) => event.stopPropagation()}>
      <ActionMenu
        inRow={inRow}
        label={inRow ? `${payerName(payer)}の操作` : '督促・約束'}
        actions={[
          ...offer(ages.overdue + ages.early > 0, '督促する', 'remind'),
          ...offer(balance > 0, '入金約束を登録', 'promise'),
          ...offer(promise?.state === PromiseState.waiting, '入金約束を取消', 'withdraw'),
          ...offer(ages.overdue + ages.early > 0, plan ? '分割払いを登録し直す' : '分割払いを登録', 'plan'),
          ...(plan?.state === PlanState.kept
            ? [{ label: '分割払いのご案内', run: () => show(getPlanPdf, { id }) }]
            : []),
          ...offer(plan !== null, '分割払いを取消', 'withdrawPlan'),
          ...offer(hold === null, '督促を保留', 'hold'),
          ...offer(hold !== null, '保留を解除', 'release'),
          ...(mayDisclose ? [{ label: '経過記録（弁護士用）', run: () => show(getDossier, { id }) }] : []),
          ...offer(mayWriteOff && ages.overdue > 0, '期限超過をすべて貸倒にする', 'writeOff'),
        ]}
      />
      {dialog === 'remind' && <RemindDialog whom={{ payer_id: id }} onClose={onClose} />}
      {dialog === 'promise' && <PromiseDialog payer={payer} onClose={onClose} />}
      {paper}
      {dialog === 'plan' && (
        <PlanDialog payer={payer} onClose={onClose} onSaved={() => show(getPlanPdf, { id })} />
      )}
      {dialog === 'withdrawPlan' && (
        <ReasonDialog
          endpoint={withdrawPlan}
          id={id}
          title="分割払いの取消"
          action="取り消す"
          success="分割払いを取り消しました。"
          onClose={onClose}
        >
          {payerName(payer)}の分割払いを取り消し、残りの全額を督促の対象に戻します。
        </ReasonDialog>
      )}
      {dialog === 'hold' && <HoldDialog payer={payer} onClose={onClose} />}
      {dialog === 'writeOff' && <WriteOffDialog payer={payer} onClose={onClose} />}
      {dialog === 'withdraw' && (
        <ReasonDialog
          endpoint={withdrawPromise}
          id={id}
          title="入金約束の取消"
          action="取り消す"
          success="入金約束を取り消しました。"
          onClose={onClose}
        >
          {payerName(payer)}の入金約束を取り消し、督促の対象に戻します。
        </ReasonDialog>
      )}
      {dialog === 'release' && (
        <ReasonDialog
          endpoint={releaseHold}
          id={id}
          title="保留の解除"
          action="解除する"
          success="保留を解除しました。"
          onClose={onClose}
        >
          {payerName(payer)}を督促の対象に戻します。
        </ReasonDialog>
      )}
    </span>
  );
}
