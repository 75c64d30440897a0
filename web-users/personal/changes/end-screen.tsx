import { useEffect, useEffectEvent, type ReactElement } from 'react';
import { useWatch } from 'react-hook-form';
import { useParams, useSearchParams } from 'react-router-dom';
import { useApi } from '@renderer/platform/queries';
import { SelectInput } from '@renderer/ui/form/inputs';
import { getOwnContract } from '@shared/api/personal';
import { EndReason } from '@shared/enums/contracts';
import { endReasonsFor } from '@shared/enums/published';
import { Role } from '@shared/enums/roles';
import { DayInput } from '../../ui/day-input';
import { RadioCards } from '../../ui/radio-cards';
import { liveDetails } from '../contract/arrangements';
import { daysFor, useWishForm, WishForm } from './wish-form';
import { WishPage, type WishProps } from './wish-page';

const EVERYTHING = 'all';
const REASONS = endReasonsFor(Role.Contractor).options.map(({ value, label }) => ({
  value,
  label: value === EndReason.death ? 'ご逝去' : label,
}));

/** With `?detail=`, that service is chosen to begin with. */
export default function EndScreen(): ReactElement {
  return (
    <WishPage query={useApi(getOwnContract, { id: useParams().id ?? '' })}>
      {(props) => <End {...props} />}
    </WishPage>
  );
}

function End({ contract, offer }: WishProps): ReactElement {
  const [params] = useSearchParams();
  const live = liveDetails(contract);
  const singles = live.length > 1 ? live : [];
  const asked = singles.find(({ id }) => String(id) === params.get('detail'));
  const { first, ...days } = daysFor(contract, contract.today);
  const form = useWishForm(contract, {
    kind: 'end_detail',
    detail_id: asked?.id ?? EVERYTHING,
    end_on: first,
    end_reason: asked ? EndReason.noLongerWanted : '',
  });
  const what: unknown = useWatch({ control: form.hook.control, name: 'change.detail_id' });
  const follow = useEffectEvent(() => form.set('change.kind', what === EVERYTHING ? 'end' : 'end_detail'));
  useEffect(() => follow(), [what]);

  return (
    <WishForm {...{ form, contract, offer }}>
      {singles.length > 0 && (
        <RadioCards
          field={form.field('change.detail_id')}
          label="終了するもの"
          options={[
            { value: EVERYTHING, label: 'すべて', detail: '退院・退所のときなど' },
            ...singles.map(({ id, menu_name }) => ({ value: id, label: `${menu_name}だけ` })),
          ]}
        />
      )}
      <DayInput
        field={form.field('change.end_on')}
        label="最後にお使いになる日"
        help="この日の分まで料金がかかります。1か月ごとの料金は、日割りになりません"
        today={contract.today}
        {...days}
      />
      <SelectInput field={form.field('change.end_reason')} label="理由" required options={REASONS} />
    </WishForm>
  );
}
