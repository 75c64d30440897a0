import { Alert, Typography } from '@mui/material';
import type { ReactElement } from 'react';
import { useParams } from 'react-router-dom';
import { useApi } from '@renderer/platform/queries';
import { LinkButton } from '@renderer/ui/links';
import { getContractOfDetail, type OwnContract } from '@shared/api/families/personal';
import { MenuKind } from '@shared/enums/billing';
import { familyPath } from '@shared/screens/family-screens';
import { goodsName } from '@shared/wording/wishes';
import { DayInput } from '../../ui/day-input';
import { liveDetails } from '../contract/arrangements';
import { GoodsInputs } from './goods-inputs';
import { daysFor, useWishForm, WishForm } from './wish-form';
import { WishPage, type WishProps } from './wish-page';

export default function EditScreen(): ReactElement {
  const { id = '' } = useParams();
  return (
    <WishPage query={useApi(getContractOfDetail, { id })}>
      {(props) => {
        const detail = liveDetails(props.contract).find((each) => each.id === Number(id));
        return detail ? (
          <Edit {...props} detail={detail} />
        ) : (
          <Alert severity="info">このサービスは、終了しています。</Alert>
        );
      }}
    </WishPage>
  );
}

/** A plan can become another. An option can change its size or quantity. */
function Edit({
  contract,
  offer,
  detail,
}: WishProps & { detail: OwnContract['details'][number] }): ReactElement {
  const { id, menu_id, menu_name, spec_id, spec_name, quantity } = detail;
  const { first, ...days } = daysFor(detail, contract.today);
  const form = useWishForm(contract, { kind: 'change_plan', start_on: first, menu_id, spec_id, quantity });
  const isPlan = detail.menu_kind === MenuKind.base;
  const menus = offer.menus.filter((menu) => (isPlan ? menu.kind === MenuKind.base : menu.id === menu_id));
  return (
    <>
      <Typography>今は「{goodsName(menu_name, spec_name, quantity)}」をご利用です。</Typography>
      {menus.length > 0 && (
        <WishForm {...{ form, contract, offer }} ready={form.hasEdits}>
          <GoodsInputs form={form} label={isPlan ? '変更後のプラン' : 'サービス'} menus={menus} />
          <DayInput field={form.field('change.start_on')} label="いつから" today={contract.today} {...days} />
        </WishForm>
      )}
      <LinkButton variant="outlined" to={familyPath('users.service.close', { id: contract.id, detail: id })}>
        このサービスをやめる
      </LinkButton>
    </>
  );
}
