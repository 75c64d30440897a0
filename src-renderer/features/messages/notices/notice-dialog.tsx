import { FormControlLabel, Radio, RadioGroup } from '@mui/material';
import { useEffect, useEffectEvent, useRef, useState, type ReactElement } from 'react';
import { customerSource } from '@renderer/entities/customer/customer-picker';
import { useApi } from '@renderer/platform/queries';
import { DateInput, typedDate } from '@renderer/ui/form/date-input';
import { Fields } from '@renderer/ui/form/form';
import { FormDialog } from '@renderer/ui/form/form-dialog';
import { CheckboxInput, PickerInput, SelectInput, TextInput } from '@renderer/ui/form/inputs';
import { useApiForm, useValues } from '@renderer/ui/form/use-api-form';
import { useDebounced } from '@renderer/ui/use-debounced';
import { previewNotice, scheduleNotice, type NoticeRow, type Template } from '@shared/api/messages/notices';
import { present, unique } from '@shared/kit/collections';
import { isAboutInvoices, NoticeChannel, NoticeKind } from '@shared/enums/notices';
import { addDays, addMonths, dateInJapan, monthOf, timeInJapan } from '@shared/japanese/calendar';
import { formatMonth } from '@shared/japanese/format';
import { confirmSending } from './confirm-sending';
import { RecipientCount } from './recipient-count';
import { WordingInputs } from './wording-inputs';

/** A notice to rewrite, the same without its id to copy, or nothing. */
export type NoticeDraft = Partial<NoticeRow>;

interface NoticeDialogProps {
  draft: NoticeDraft;
  templates: readonly Template[];
  onClose: () => void;
}

/** A kind that has no text for the channel goes by the one that it has. */
function templateFor(templates: readonly Template[], kind: unknown, channel: unknown): Template {
  const ofKind = templates.filter((template) => template.kind === kind);
  return ofKind.find((template) => template.channel === channel) ?? present(ofKind[0] ?? templates[0]);
}

export function NoticeDialog({ draft, templates, onClose }: NoticeDialogProps): ReactElement {
  const [today] = useState(() => dateInJapan(new Date()));
  const { id, version, kind, channel, subject, body, customer_id, month, monthly } = {
    ...templateFor(templates, draft.kind, draft.channel),
    ...draft,
  };
  const at = draft.id && draft.send_at ? new Date(draft.send_at) : null;
  const form = useApiForm(scheduleNotice, {
    defaults: {
      ...{ id, version: id && version, kind, channel, subject, body, customer_id, monthly },
      month: month ?? addMonths(monthOf(today), -1),
      send_on: at ? dateInJapan(at) : addDays(today, 1),
      at_once: false,
      send_time: at ? timeInJapan(at) : '10:00',
    },
    dropsHidden: true,
    confirm: confirmSending,
    success: '通知を受け付けました',
    onSaved: onClose,
  });
  const values = useValues(form);
  const atOnce = values.at_once === true;
  const template = templateFor(templates, values.kind, values.channel);
  const bySms = template.channel === NoticeChannel.sms;

  // Another kind or channel brings its own text, unless something has been written.
  const shown = useRef(template);
  const follow = useEffectEvent(() => {
    const untouched = values.body === shown.current.body;
    form.set('channel', template.channel);
    if (untouched) form.set('body', template.body);
    if (untouched || !values.subject) form.set('subject', template.subject);
    shown.current = template;
  });
  useEffect(() => follow(), [template.kind, template.channel]);

  const sendOn = useDebounced(atOnce ? null : typedDate(values.send_on));
  const audience = {
    kind: template.kind,
    channel: template.channel,
    month: values.month,
    customer_id: values.customer_id,
    send_on: sendOn,
  };
  const preview = useApi(previewNotice, audience, { quiet: true });
  const months = unique(
    [1, 0, -1, -2, -3].map((step) => addMonths(monthOf(today), step)).concat(month ?? []),
  );
  const channels = NoticeChannel.options.filter(
    ({ value }) => templateFor(templates, template.kind, value).channel === value,
  );

  return (
    <FormDialog
      form={form}
      title={id ? '予約を変更' : '通知を予約'}
      action={atOnce ? 'いますぐ送信' : '予約する'}
      wide
      onClose={onClose}
    >
      <Fields>
        <SelectInput
          field={form.field('kind')}
          label="種類"
          required
          options={NoticeKind.options}
          span={3}
          autoFocus
        />
        <SelectInput field={form.field('channel')} label="方法" required options={channels} span={3} />
        <PickerInput
          field={form.field('customer_id')}
          label="法人（空欄はすべて）"
          source={customerSource}
          span={3}
        />
        {isAboutInvoices(template.kind) && (
          <SelectInput
            field={form.field('month')}
            label="利用月"
            required
            options={months.map((value) => ({ value, label: formatMonth(value) }))}
            span={3}
          />
        )}
      </Fields>
      <RecipientCount template={template} preview={preview} />
      <WordingInputs form={form} template={template} reader={preview.data?.data.first} />
      <RadioGroup
        row
        aria-label="送るとき"
        value={String(atOnce)}
        onChange={(_, value) => form.set('at_once', value === 'true')}
        sx={{ my: -1 }}
      >
        <FormControlLabel value="false" control={<Radio />} label="日時を指定" />
        <FormControlLabel
          value="true"
          control={<Radio />}
          label={bySms ? 'いますぐ（夜間は朝9時に送ります）' : 'いますぐ'}
        />
      </RadioGroup>
      {!atOnce && (
        <Fields>
          <DateInput field={form.field('send_on')} label="送信日" required span={2} />
          <TextInput
            field={form.field('send_time')}
            label="時刻"
            required
            help={bySms && 'SMSは9時から20時まで'}
            span={2}
          />
          {template.kind !== NoticeKind.oneOff && (
            <CheckboxInput field={form.field('monthly')} label="毎月この日時に送る" span={2} />
          )}
        </Fields>
      )}
    </FormDialog>
  );
}
