export const mandateForms = /* sql */ `
alter table mandates
  add customer_no text check (customer_no ~ '^[0-9]{20}$'),
  -- The 新規コード of its first debit from here. An earlier system may have debited it already.
  add first_code smallint not null default 1 check (first_code in (0, 1, 2)),
  add entered_on date,
  add sent_on date,
  add self_printed boolean not null default false,
  add returned_on date,
  add submitted_on date,
  add approved_on date,
  add rejected_on date,
  add rejection text,
  add step text generated always as (case
    when status <> 'requested' then null
    when submitted_on is not null then 'at_bank'
    when returned_on is not null then 'returned'
    when sent_on is not null then 'sent'
    when rejection is not null then 'rejected'
    else 'to_send' end) stored;

-- Ten digits of the contract or the named payer, and ten that no invoice's number reaches.
create sequence mandate_numbers start 9000000001 maxvalue 9999999999;
create function new_customer_no(payer integer) returns text language sql as $$
  select lpad(coalesce(contract_id, id)::text, 10, '0') || nextval('mandate_numbers') from payers where id = payer
$$;

-- One that has been debited keeps the number that its bank saw last.
update mandates set customer_no = coalesce(
  (select customer_no from debit_items
    where debtor_id = mandates.payer_id and status <> 'withdrawn' order by id desc limit 1),
  new_customer_no(payer_id));
alter table mandates alter customer_no set not null;

create function number_mandate() returns trigger language plpgsql as $$
begin
  new.customer_no := new_customer_no(new.payer_id);
  return new;
end $$;
create trigger number_mandate before insert on mandates for each row
  when (new.customer_no is null) execute function number_mandate();

create index mandates_by_number on mandates (customer_no);
create index mandates_under_way on mandates (company_id, step) where step is not null;

-- The invoices of one mandate share a line of the request.
alter table debit_items drop constraint debit_items_request_id_customer_no_key;
create index debit_items_by_request on debit_items (request_id);
create index debit_items_by_number on debit_items (customer_no, id);
`;
