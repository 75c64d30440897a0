import { Box, Card } from '@mui/material';
import type { ReactElement } from 'react';
import { useNavigate, useParams } from 'react-router-dom';
import { useApi } from '@renderer/platform/queries';
import { Facts } from '@renderer/ui/facts';
import { Fields, Form, SubmitButton } from '@renderer/ui/form/form';
import { useApiForm } from '@renderer/ui/form/use-api-form';
import { LinkButton } from '@renderer/ui/links';
import { LoadedPage } from '@renderer/ui/loaded';
import { Page } from '@renderer/ui/page';
import { menus } from '@shared/api/masters/catalog';
import { getOffer } from '@shared/api/stays/contracts';
import type { Output } from '@shared/api/kit/endpoint';
import { customerMenus, customerServices } from '@shared/api/masters/offers';
import { pathTo } from '@shared/screens/screens';
import { monthStart, PriceInputs } from '../prices/price-inputs';
import { kindOf } from './menu-columns';
import { WordingInputs } from './wording-inputs';

export default function PriceMenuScreen(): ReactElement {
  const { customerServiceId = '', menuId = '' } = useParams();
  const service = useApi(customerServices.get, { id: customerServiceId });
  const menu = useApi(menus.get, { id: menuId });
  return (
    <LoadedPage query={service}>
      {({ data: own }) => (
        <LoadedPage query={menu}>
          {({ data }) => <PriceMenu key={`${own.id} ${data.id}`} service={own} menu={data} />}
        </LoadedPage>
      )}
    </LoadedPage>
  );
}

interface PriceMenuProps {
  service: Output<typeof customerServices.get>['data'];
  menu: Output<typeof menus.get>['data'];
}

function PriceMenu({ service, menu }: PriceMenuProps): ReactElement {
  const navigate = useNavigate();
  const basis = useApi(getOffer, { id: service.customer_id }).data?.data.tax_basis;
  const back = pathTo('customerMenus.createList', { customer_id: service.customer_id });
  const form = useApiForm(customerMenus.create, {
    defaults: {
      customer_service_id: service.id,
      menu_id: menu.id,
      name: menu.name,
      tax_category: menu.tax_category,
      valid_from: monthStart(0),
    },
    success: `「${menu.name}」を追加しました`,
    onSaved: () => navigate(back),
  });
  return (
    <Page narrow title="単価の登録">
      <Form form={form}>
        <Card sx={{ p: 3, display: 'grid', gap: 2 }}>
          <Facts
            items={{
              法人: service.customer_name,
              サービス: service.name,
              メニュー: menu.name,
              コード: menu.code,
              区分: kindOf(menu),
            }}
          />
          <Fields>
            <PriceInputs field={form.field} basis={basis} dateHelp="これより前の日には利用を登録できません" />
            <WordingInputs field={form.field} />
          </Fields>
        </Card>
        <Box sx={{ display: 'flex', gap: 1 }}>
          <SubmitButton>登録</SubmitButton>
          <LinkButton to={back}>キャンセル</LinkButton>
        </Box>
      </Form>
    </Page>
  );
}
