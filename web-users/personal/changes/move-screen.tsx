import type { ReactElement } from 'react';
import { useParams } from 'react-router-dom';
import { useApi } from '@renderer/platform/queries';
import { SelectInput, TextInput } from '@renderer/ui/form/inputs';
import { getOwnContract } from '@shared/api/families/personal';
import { DayInput } from '../../ui/day-input';
import { daysFor, useWishForm, WishForm } from './wish-form';
import { WishPage, type WishProps } from './wish-page';

export default function MoveScreen(): ReactElement {
  return (
    <WishPage query={useApi(getOwnContract, { id: useParams().id ?? '' })}>
      {(props) => <Move {...props} />}
    </WishPage>
  );
}

function Move({ contract, offer }: WishProps): ReactElement {
  const { ward_id, room, today } = contract;
  const { first, ...days } = daysFor(contract, today);
  const form = useWishForm(contract, { kind: 'move', start_on: first, ward_id, room });
  return (
    <WishForm {...{ form, contract, offer }} ready={form.hasEdits}>
      {offer.wards.length > 0 && (
        <SelectInput
          field={form.field('change.ward_id')}
          label="新しい病棟"
          options={offer.wards.map(({ id, name }) => ({ value: id, label: name }))}
        />
      )}
      <TextInput field={form.field('change.room')} label="新しいお部屋" help="20文字まで" />
      <DayInput field={form.field('change.start_on')} label="移った日" today={today} {...days} />
    </WishForm>
  );
}
