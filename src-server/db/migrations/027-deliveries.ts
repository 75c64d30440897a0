export const deliveries = /* sql */ `
alter table outbox
  -- Someone is waiting for it at a screen. It goes first, and at any hour.
  add urgent boolean not null default false,
  -- It came from a backup and may have gone already, so it waits for a person.
  add held boolean not null default false,
  add claimed_at timestamptz,
  -- Names the latest attempt in Twilio's callbacks, which can arrive before its answer does.
  add report_key text,
  add provider_id text,
  -- When to ask Twilio, while it has not said whether the message arrived.
  add check_at timestamptz,
  add delivered_at timestamptz;
update outbox set urgent = true
where status = 'waiting' and secret_until is not null
  and (channel = 'mail' or secret_until <= created_at + interval '10 minutes');

drop index outbox_due;
create index outbox_due on outbox (channel, urgent desc, send_until nulls first, next_attempt_at)
  where status = 'waiting' and not held;
create index outbox_held on outbox (company_id, id) where status = 'waiting' and held;
create index outbox_pace on outbox (claimed_at) where channel = 'sms' and not urgent;
create index outbox_unreported on outbox (check_at) where check_at is not null;
create unique index outbox_by_report_key on outbox (report_key) where report_key is not null;

alter table sms_codes add message_id integer references outbox;
alter table entry_links add message_id integer references outbox;

-- A channel whose provider refuses the sender or the account. The next message that it takes removes the row.
create table sender_faults (
  channel text primary key,
  code text not null,
  since timestamptz not null
);

-- What fell due before a restore may have been sent by the server that was backed up.
create table restores (restored_at timestamptz not null);

-- An SMS to Japan may hold no telephone number.
update notice_templates set version = version + 1,
  body = regexp_replace(body, '\\s*(お問い合わせ)?\\s*[{｛]電話番号[}｝]', '', 'g')
where channel = 'sms' and body ~ '[{｛]電話番号[}｝]';
update notices set version = version + 1,
  body = regexp_replace(body, '\\s*(お問い合わせ)?\\s*[{｛]電話番号[}｝]', '', 'g')
where channel = 'sms' and body ~ '[{｛]電話番号[}｝]';
`;
