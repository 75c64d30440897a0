export const savedCards = /* sql */ `
-- One visit to Stripe's page for saving a card, and then the card. It is an account's, and serves all that its holder pays.
create table saved_cards (
  id integer generated always as identity primary key,
  company_id integer not null,
  account_id integer not null,
  status text not null default 'pending' check (status in ('pending', 'active', 'ended')),
  -- The very words that were agreed to.
  consent text not null,
  consented_at timestamptz not null,
  consent_address text,
  session_id text not null unique,
  stripe_customer text,
  -- Null again once Stripe has been told to forget it.
  payment_method text,
  brand text,
  last4 text,
  expires text,
  -- Stripe's word for how 3-D Secure ended.
  authentication text,
  -- Consent covers invoices from this number on. A replacement keeps it.
  first_number integer,
  ended_at timestamptz,
  unique (company_id, id),
  foreign key (company_id, account_id) references accounts (company_id, id)
);
create unique index saved_cards_active on saved_cards (account_id) where status = 'active';
create index saved_cards_by_account on saved_cards (account_id);
create index saved_cards_unfinished on saved_cards (id)
  where status = 'pending' or status = 'ended' and payment_method is not null;

-- A checkout is now also a visit from a link, or one attempt on a saved card, whose session_id is a PaymentIntent's.
alter table checkouts
  alter account_id drop not null,
  add link text,
  add card_id integer,
  add foreign key (company_id, card_id) references saved_cards (company_id, id),
  add check (num_nonnulls(account_id, link, card_id) = 1);
create index checkouts_by_link on checkouts (link) where link is not null;

-- An invoice has one at most, so it is charged once at most.
create table card_charges (
  id integer generated always as identity primary key,
  company_id integer not null,
  payer_id integer not null,
  invoice_id integer not null unique,
  debt_id integer not null,
  -- Who was told. Nobody else's card is charged on the strength of it.
  account_id integer not null,
  amount bigint not null check (amount > 0),
  charge_on date not null,
  announced_on date not null,
  announcements smallint not null default 1,
  message_id integer,
  status text not null default 'announced' check (status in ('announced', 'paid', 'failed', 'dropped')),
  reason text,
  ended_on date,
  checkout_id integer unique,
  foreign key (company_id, invoice_id) references invoices (company_id, id),
  foreign key (company_id, payer_id, debt_id) references ledger_entries (company_id, payer_id, id),
  foreign key (company_id, account_id) references accounts (company_id, id),
  foreign key (company_id, checkout_id) references checkouts (company_id, id)
);
create index card_charges_by_day on card_charges (company_id, charge_on, id);
create index card_charges_by_status on card_charges (company_id, status, id) where status in ('announced', 'failed');
create index card_charges_by_payer on card_charges (payer_id);

alter table issued_methods add card_on date;
`;
