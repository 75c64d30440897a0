export const mailAddresses = /* sql */ `
-- A family's is its person's, and so serves all of their contracts. Any other addressee's is the payer's own.
-- An owner has at most one that is proved, and one that waits to replace it.
create table mail_addresses (
  id integer generated always as identity primary key,
  company_id integer not null,
  person_id integer,
  payer_id integer,
  address text not null,
  -- The family's account that gave it, with which it goes. Null if head office entered it.
  account_id integer,
  -- Proof takes both: the token goes by mail, and the code is shown to whoever asked.
  token_hash text unique,
  code text,
  tries smallint not null default 0,
  expires_at timestamptz,
  proved_at timestamptz,
  proved boolean not null generated always as (proved_at is not null) stored,
  refused_at timestamptz,
  -- In each mail's link for stopping them, which can do nothing else.
  stop_key text not null unique default replace(gen_random_uuid()::text, '-', ''),
  check ((person_id is null) <> (payer_id is null)),
  check (num_nulls(token_hash, code, expires_at) = case when proved_at is null then 0 else 3 end),
  unique (person_id, proved),
  unique (payer_id, proved),
  foreign key (company_id, person_id) references people (company_id, id),
  foreign key (company_id, payer_id) references payers (company_id, id),
  foreign key (company_id, account_id) references accounts (company_id, id)
);
create index mail_addresses_by_address on mail_addresses (company_id, address);
create index mail_addresses_by_account on mail_addresses (account_id);
create index outbox_by_mailbox on outbox (company_id, recipient) where channel = 'mail';

-- A payer's own address was its addressee's, and is nobody else's.
create function drop_addressees_mail() returns trigger language plpgsql as $$
begin
  delete from mail_addresses where payer_id = new.id;
  return null;
end $$;
create trigger drop_addressees_mail after update of recipient_name, person_id on payers for each row
  when ((old.recipient_name, old.person_id) is distinct from (new.recipient_name, new.person_id))
  execute function drop_addressees_mail();

-- Notices that still wait for an address lapse when it goes out of use, so an invoice among them is posted.
create function lapse_waiting_mail() returns trigger language plpgsql as $$
begin
  update outbox set send_until = created_at, last_error = 'このメールアドレスは、使われなくなりました'
  where company_id = old.company_id and channel = 'mail' and recipient = old.address
    and status = 'waiting' and send_until is not null and not exists (
      select from mail_addresses
      where company_id = old.company_id and address = old.address and proved and refused_at is null);
  return null;
end $$;
create trigger lapse_waiting_mail after delete or update of refused_at on mail_addresses for each row
  when (old.proved) execute function lapse_waiting_mail();

alter table served_site
  add sends_sms boolean not null default false,
  add sends_mail boolean not null default false;
`;
