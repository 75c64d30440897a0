export const reminderSchedules = /* sql */ `
-- Without a row, a company has the default stages and sends only by hand.
create table reminder_schedules (
  company_id integer primary key references companies,
  enabled boolean not null,
  stages jsonb not null,
  days_to_pay smallint not null,
  repeat_days smallint not null,
  repeats boolean not null,
  min_amount bigint not null,
  waits_for_files boolean not null,
  -- A restore after this stops the schedule until it is saved again.
  saved_at timestamptz not null,
  planned_on date,
  version integer not null default 1
);

-- What the schedule will send, or would but for a reason. A row goes once its reminder is made.
create table reminder_queue (
  id integer generated always as identity primary key,
  company_id integer not null,
  payer_id integer not null unique,
  send_on date not null,
  stage smallint not null,
  stage_name text not null,
  channel text not null,
  amount bigint not null,
  reason text,
  detail text,
  foreign key (company_id, payer_id) references payers (company_id, id)
);
create index reminder_queue_by_date on reminder_queue (company_id, send_on);

-- Scheduled letters that were put out together. They count as reminders only once it is known that they came out.
create table letter_files (
  id integer generated always as identity primary key,
  company_id integer not null references companies,
  form text not null check (form in ('pdf', 'csv')),
  unattended boolean not null,
  made_at timestamptz not null,
  made_by text not null,
  state text not null check (state in ('unconfirmed', 'output', 'lost')),
  unique (company_id, id)
);

alter table reminders
  drop constraint reminders_stage_check, add check (stage >= 1),
  drop constraint reminders_channel_check, add check (channel in ('letter', 'sms', 'mail')),
  add stage_name text,
  add pay_by date,
  add file_id integer,
  add foreign key (company_id, file_id) references letter_files (company_id, id);
alter table reminders disable trigger permanent;
update reminders set stage_name = (array['1回目', '2回目', '最終'])[stage],
  pay_by = coalesce((letter ->> 'pay_by')::date, sent_on + 10);
alter table reminders enable trigger permanent;
alter table reminders alter stage_name set not null, alter pay_by set not null;
create index reminders_by_file on reminders (file_id, id) where file_id is not null;

create table instalment_plans (
  id integer generated always as identity primary key,
  company_id integer not null,
  payer_id integer not null,
  made_on date not null,
  made_by text not null,
  agreed_with text not null,
  note text,
  -- As a reminder's. What is left of these debts tells how far the plan has come.
  debt_keys text[] not null,
  after_entry_id integer not null,
  instalments jsonb not null,
  withdrawn_on date,
  foreign key (company_id, payer_id) references payers (company_id, id)
);
create index instalment_plans_by_payer on instalment_plans (payer_id);
`;
