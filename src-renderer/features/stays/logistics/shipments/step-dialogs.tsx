import { Alert, Typography } from '@mui/material';
import { useState, type ReactElement } from 'react';
import { placeOf } from '@renderer/entities/contract/place';
import { Facts } from '@renderer/ui/facts';
import { DateInput, typedDate } from '@renderer/ui/form/date-input';
import { Fields } from '@renderer/ui/form/form';
import { FormDialog } from '@renderer/ui/form/form-dialog';
import { SelectInput, TextInput } from '@renderer/ui/form/inputs';
import { ReasonDialog } from '@renderer/ui/form/reason-dialog';
import { useApiForm, useValues } from '@renderer/ui/form/use-api-form';
import {
  cancelOrder,
  EnteredGoods,
  receiveGoods,
  shipGoods,
  undoReceipt,
  type ShipmentRow,
} from '@shared/api/stays/shipments';
import { Carrier, ShipmentStatus, UNTRACKED_CARRIERS } from '@shared/enums/logistics';
import { dateInJapan, monthOf } from '@shared/japanese/calendar';
import { describeItem } from '@shared/wording/shipments';

interface StepProps {
  shipment: ShipmentRow;
  onClose: () => void;
}

function Summary({ shipment }: Pick<StepProps, 'shipment'>): ReactElement {
  return (
    <>
      <Facts
        items={{
          届け先: `${shipment.user_name}（${placeOf(shipment)}）`,
          品物: shipment.items.map(describeItem).join('\n'),
          連絡事項: shipment.note ?? false,
        }}
      />
      {shipment.stay_over && (
        <Alert severity="warning">この契約は、すでに終了または取消になっています。</Alert>
      )}
    </>
  );
}

function ShipDialog({ shipment, onClose }: StepProps): ReactElement {
  const { id, version, shipment_no, status, shipped_on, carrier, tracking_no } = shipment;
  const corrects = status === ShipmentStatus.shipped;
  const form = useApiForm(shipGoods, {
    defaults: {
      id,
      version,
      shipped_on: shipped_on ?? dateInJapan(new Date()),
      carrier: carrier ?? '',
      tracking_no,
    },
    success: corrects ? '配送情報を訂正しました' : '出荷を登録しました',
    onSaved: onClose,
  });
  const chosen = useValues(form).carrier;
  return (
    <FormDialog
      form={form}
      title={`${shipment_no}の${corrects ? '配送情報を訂正' : '出荷'}`}
      action={corrects ? '保存' : '出荷を登録'}
      onClose={onClose}
    >
      <Summary shipment={shipment} />
      <Fields>
        <SelectInput
          field={form.field('carrier')}
          label="配送業者"
          required
          options={Carrier.options}
          span={3}
          autoFocus
        />
        <TextInput
          field={form.field('tracking_no')}
          label="伝票番号"
          required={!UNTRACKED_CARRIERS.some((each) => each === chosen)}
          span={3}
        />
        <DateInput field={form.field('shipped_on')} label="出荷日" required span={3} />
      </Fields>
    </FormDialog>
  );
}

function ReceiveDialog({ shipment, onClose }: StepProps): ReactElement {
  const today = dateInJapan(new Date());
  const [overlaps, setOverlaps] = useState(false);
  const form = useApiForm(receiveGoods, {
    onRefused: ({ errors }) => setOverlaps((asked) => asked || 'entered' in errors),
    defaults: { id: shipment.id, received_on: today },
    success: ({ data }) =>
      data.requested ? '受領を登録し、請求への反映を本社に申請しました' : '受領を登録しました',
    onSaved: onClose,
  });
  const charged = shipment.items.some((item) => item.charged);
  const backdated = monthOf(typedDate(useValues(form).received_on) ?? today) < monthOf(today);
  return (
    <FormDialog
      form={form}
      title={`${shipment.shipment_no}の受領`}
      action="受領を登録"
      focusAction
      onClose={onClose}
    >
      <Summary shipment={shipment} />
      {charged && (
        <Typography variant="body2">都度払いの品物は、受領日の配布として記録し、請求に入れます。</Typography>
      )}
      <Fields>
        <DateInput field={form.field('received_on')} label="受領日" required span={3} />
        {overlaps && (
          <SelectInput
            field={form.field('entered')}
            label="配布入力にある品物"
            required
            options={EnteredGoods.options}
          />
        )}
        {charged && backdated && (
          <TextInput
            field={form.field('reason')}
            label="理由"
            help="請求額確定日を過ぎた月の受領には必要です。"
          />
        )}
      </Fields>
    </FormDialog>
  );
}

function CancelDialog({
  shipment: { id, shipment_no, user_name, status },
  onClose,
}: StepProps): ReactElement {
  return (
    <ReasonDialog
      endpoint={cancelOrder}
      id={id}
      title={`${shipment_no}の注文を取消`}
      action="取り消す"
      success="注文を取り消しました"
      onClose={onClose}
    >
      {user_name}の注文を取り消します。請求はしません。
      {status === ShipmentStatus.shipped && '出荷済みの品物は、別に回収してください。'}
    </ReasonDialog>
  );
}

function UndoDialog({ shipment: { id, shipment_no }, onClose }: StepProps): ReactElement {
  return (
    <ReasonDialog
      endpoint={undoReceipt}
      id={id}
      title={`${shipment_no}の受領を取消`}
      action="取り消す"
      success="受領を取り消しました"
      onClose={onClose}
    >
      受領待ちに戻し、受領で記録した配布を取り消します。締め済みの月の分は、次の請求で調整します。
    </ReasonDialog>
  );
}

const DIALOGS = { ship: ShipDialog, receive: ReceiveDialog, cancel: CancelDialog, undo: UndoDialog };
export type Step = keyof typeof DIALOGS;

export function StepDialog({ step, ...props }: StepProps & { step: Step }): ReactElement {
  const Dialog = DIALOGS[step];
  return <Dialog {...props} />;
}
