import { Alert } from '@mui/material';
import type { ReactElement } from 'react';
import { useParams } from 'react-router-dom';
import { useApi } from '@renderer/platform/queries';
import { getOwnContract } from '@shared/api/families/personal';
import { MenuKind } from '@shared/enums/billing';
import { DayInput } from '../../ui/day-input';
import { GoodsInputs } from './goods-inputs';
import { daysFor, useWishForm, WishForm } from './wish-form';
import { WishPage, type WishProps } from './wish-page';

export default function AddScreen(): ReactElement {
  return (
    <WishPage query={useApi(getOwnContract, { id: useParams().id ?? '' })}>
      {(props) => <Add {...props} />}
    </WishPage>
  );
}

function Add({ contract, offer }: WishProps): ReactElement {
  const { today, end_on } = contract;
  const { first, ...days } = daysFor(contract, today);
  const form = useWishForm(contract, { kind: 'add_detail', start_on: first, quantity: 1 });
  // What already runs to the end of the stay leaves no room for itself, and a plan leaves none for another.
  const kept = contract.details.filter((detail) => detail.end_on === end_on);
  const hasPlan = kept.some(({ menu_kind }) => menu_kind === MenuKind.base);
  const menus = offer.menus.filter(
    ({ id, kind }) => !kept.some(({ menu_id }) => menu_id === id) && !(hasPlan && kind === MenuKind.base),
  );

  if (menus.length === 0)
    return <Alert severity="info">この施設には、ほかに追加できるサービスがありません。</Alert>;
  return (
    <WishForm {...{ form, contract, offer }}>
      <GoodsInputs form={form} label="追加するサービス" menus={menus} />
      <DayInput field={form.field('change.start_on')} label="いつから" today={today} {...days} />
    </WishForm>
  );
}
