import type { ReactElement } from 'react';
import { useUser } from '@renderer/entities/login/login';
import { DateInput, typedDate } from '@renderer/ui/form/date-input';
import { Fields } from '@renderer/ui/form/form';
import { SelectInput, TextInput } from '@renderer/ui/form/inputs';
import { useValues, type ApiForm } from '@renderer/ui/form/use-api-form';
import type { ChangeKind, makeChange } from '@shared/api/stays/changes';
import type { Offer } from '@shared/api/stays/contracts';
import { MenuKind, PriceType } from '@shared/enums/billing';
import { ExclusionReason } from '@shared/enums/contracts';
import { without } from '@shared/enums/define';
import { endReasonsFor } from '@shared/enums/published';
import { describeLastBilled } from '@shared/rules/exclusions';
import { formatDate } from '@shared/japanese/format';
import { DetailRows } from './detail-rows';
import { menuOptions, specOptions, wardOptions } from './menu-options';
import { SpecInput } from './spec-input';

interface ChangeInputsProps {
  kind: ChangeKind;
  form: ApiForm<typeof makeChange>;
  offer: Offer;
  stay: Parameters<typeof describeLastBilled>[0];
}

/** The fields of each kind of change. A cancellation has none. */
export function ChangeInputs({ kind, form, offer, stay }: ChangeInputsProps): ReactElement | null {
  const { field } = form;
  const typed: Record<string, unknown> = useValues(form).change ?? {};
  const endOn = typedDate(typed.end_on);
  const endReasons = endReasonsFor(useUser().role);

  function goods(label: string, suits: (menu: Offer['menus'][number]) => boolean): ReactElement {
    const options = menuOptions(offer.menus.filter(suits), typed.start_on ?? typed.distributed_on);
    return (
      <>
        <SelectInput
          field={field('change.menu_id')}
          label={label}
          required
          options={options}
          span={5}
          autoFocus
        />
        <TextInput field={field('change.quantity')} label="数量" required inputMode="numeric" span={1} />
        <SpecInput field={field('change.spec_id')} options={specOptions(offer, typed.menu_id)} />
      </>
    );
  }

  switch (kind) {
    case 'change_plan':
      return (
        <Fields>
          {goods('新しいプラン', (menu) => menu.kind === MenuKind.base)}
          <DateInput
            field={field('change.start_on')}
            label="変更日"
            required
            help="この日から新しいプランの料金です"
            span={3}
          />
        </Fields>
      );
    case 'add_detail':
    case 'correct_detail':
      return (
        <Fields>
          {goods('メニュー', (menu) => kind === 'correct_detail' || menu.price_type !== PriceType.perPiece)}
          <DateInput field={field('change.start_on')} label="開始日" required span={3} />
          <DateInput field={field('change.end_on')} label="終了日" help="未定なら空欄" span={3} />
        </Fields>
      );
    case 'end_detail':
    case 'end':
      return (
        <Fields>
          <DateInput
            field={field('change.end_on')}
            label="終了日"
            required
            help={endOn && describeLastBilled(stay, endOn, formatDate)}
            span={3}
            autoFocus
          />
          <SelectInput
            field={field('change.end_reason')}
            label="終了理由"
            required
            options={endReasons.options}
            span={3}
          />
        </Fields>
      );
    case 'move':
    case 'correct_move':
      return (
        <Fields>
          <SelectInput
            field={field('change.ward_id')}
            label="病棟"
            options={wardOptions(offer)}
            span={2}
            autoFocus
          />
          <TextInput field={field('change.room')} label="部屋" span={2} />
          <DateInput field={field('change.start_on')} label="移動日" required span={2} />
        </Fields>
      );
    case 'absence':
      return (
        <Fields>
          <DateInput
            field={field('change.departed_on')}
            label="出発日"
            required
            help="出発日と戻り日は請求します"
            span={3}
          />
          <DateInput
            field={field('change.returned_on')}
            label="戻り日"
            help="未定なら空欄"
            span={3}
            autoFocus
          />
        </Fields>
      );
    case 'return':
      return (
        <Fields>
          <DateInput
            field={field('change.returned_on')}
            label="戻り日"
            required
            help="この日から請求を再開します"
            span={3}
            autoFocus
          />
        </Fields>
      );
    case 'exclude':
    case 'correct_exclusion': {
      // A new absence is entered by its departure and return instead.
      const reasons =
        kind === 'exclude'
          ? without<ExclusionReason>(ExclusionReason, ExclusionReason.absence)
          : ExclusionReason;
      return (
        <Fields>
          <DateInput
            field={field('change.start_on')}
            label="請求しない最初の日"
            required
            span={3}
            autoFocus
          />
          <DateInput field={field('change.end_on')} label="請求しない最後の日" help="未定なら空欄" span={3} />
          <SelectInput
            field={field('change.reason')}
            label="区分"
            required
            options={reasons.options}
            span={2}
          />
          <TextInput field={field('change.note')} label="メモ" span={4} />
        </Fields>
      );
    }
    case 'distribute':
    case 'correct_distribution':
      return (
        <Fields>
          {goods('品物', (menu) => kind === 'correct_distribution' || menu.price_type === PriceType.perPiece)}
          <DateInput field={field('change.distributed_on')} label="配布日" required span={3} />
        </Fields>
      );
    case 'rewrite':
      return <DetailRows form={form} offer={offer} />;
    default:
      return null;
  }
}
