import type { ReactElement } from 'react';
import { DataTable } from '@renderer/ui/data-table';
import { LinkButton } from '@renderer/ui/links';
import { Page, Section } from '@renderer/ui/page';
import { pathTo } from '@shared/screens/screens';
import { OfferPage } from './offer-page';
import { PosterSection } from './poster-section';

export default function ServiceScreen(): ReactElement {
  return (
    <OfferPage screen="customer.service">
      {(offer) => (
        <Page
          narrow
          title={`${offer.customer.name}のサービス`}
          actions={
            <LinkButton
              variant="contained"
              to={pathTo('customer.menu', { customerCode: offer.customer.code })}
            >
              料金表
            </LinkButton>
          }
        >
          <PosterSection offer={offer} />
          <Section title="提供中のサービス" flush>
            <DataTable
              label="提供中のサービス"
              rows={offer.services}
              empty="提供中のサービスはありません。"
              columns={[
                { label: 'サービス', nowrap: true, cell: (service) => service.name },
                {
                  label: 'メニュー',
                  cell: (service) => service.menus.map(({ id, name }) => <div key={id}>{name}</div>),
                  nowrap: true,
                },
                { label: '説明', cell: (service) => service.description },
              ]}
            />
          </Section>
        </Page>
      )}
    </OfferPage>
  );
}
