export const logistics = /* sql */ `
create table shipments (
  id integer generated always as identity primary key,
  company_id integer not null,
  contract_id integer not null,
  shipment_no text not null,
  status text not null check (status in ('ordered', 'shipped', 'received', 'cancelled')),
  ordered_on date not null,
  ordered_by text not null,
  wanted_on date,
  note text,
  shipped_on date,
  carrier text,
  tracking_no text,
  received_on date,
  received_by text,
  cancelled_on date,
  cancel_reason text,
  version integer not null default 1,
  unique (company_id, id),
  unique (company_id, shipment_no),
  check (status not in ('shipped', 'received') or (shipped_on is not null and carrier is not null)),
  check ((status = 'received') = (received_on is not null)),
  check ((status = 'cancelled') = (cancelled_on is not null)),
  foreign key (company_id, contract_id) references contracts (company_id, id)
);
create index shipments_by_contract on shipments (contract_id);
create index shipments_by_status on shipments (company_id, status, id);
create index shipments_by_date on shipments (company_id, ordered_on);
create index shipments_by_tracking_no on shipments (tracking_no) where tracking_no is not null;

create table shipment_items (
  id integer generated always as identity primary key,
  company_id integer not null,
  shipment_id integer not null,
  menu_id integer not null,
  spec_id integer,
  quantity integer not null check (quantity > 0),
  unique (company_id, id),
  foreign key (company_id, shipment_id) references shipments (company_id, id),
  foreign key (company_id, menu_id) references menus (company_id, id),
  foreign key (company_id, spec_id) references specs (company_id, id)
);
create index shipment_items_by_shipment on shipment_items (shipment_id);

alter table distributions
  add spec_id integer,
  add shipment_item_id integer,
  add foreign key (company_id, spec_id) references specs (company_id, id),
  add foreign key (company_id, shipment_item_id) references shipment_items (company_id, id);
create unique index distributions_one_for_an_item on distributions (shipment_item_id)
  where shipment_item_id is not null;
`;
