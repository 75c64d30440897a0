export const cardReturns = /* sql */ `
alter table checkouts
  -- What Stripe last said has gone back to the payer, by refund or dispute.
  add returned bigint not null default 0,
  -- Rises each time that is taken in, so that an older answer cannot overwrite a newer.
  add version integer not null default 1;

-- The ledger's refunds that stand for money returned from a checkout.
create table checkout_refunds (
  company_id integer not null,
  checkout_id integer not null,
  payer_id integer not null,
  entry_id integer primary key,
  foreign key (company_id, checkout_id) references checkouts (company_id, id),
  foreign key (company_id, payer_id, entry_id) references ledger_entries (company_id, payer_id, id)
);
create index checkout_refunds_by_checkout on checkout_refunds (checkout_id);
`;
