import type { ReactElement } from 'react';
import { useWatch } from 'react-hook-form';
import { contractSource } from '@renderer/entities/contract/contract-picker';
import { customerSource } from '@renderer/entities/customer/customer-picker';
import { personSource } from '@renderer/entities/person/person-source';
import { useApi } from '@renderer/platform/queries';
import { DateInput } from '@renderer/ui/form/date-input';
import { Fields } from '@renderer/ui/form/form';
import { PickerInput, SelectInput, TextInput } from '@renderer/ui/form/inputs';
import type { Field, FormState } from '@renderer/ui/form/use-api-form';
import type { SelectOptions } from '@renderer/ui/select';
import { getInquiryOwners, type Inquiry, type InquiryFields } from '@shared/api/messages/inquiries';
import { AffairType, InfoSharing, InquiryStatus } from '@shared/enums/office';

export function useOwners(): SelectOptions {
  const owners = useApi(getInquiryOwners, {}, { quiet: true }).data?.data ?? [];
  return owners.map(({ id, name }) => ({ value: id, label: name }));
}

interface InquiryInputsProps {
  form: FormState & { field: (name: keyof InquiryFields) => Field };
  /** The record being changed. */
  inquiry?: Inquiry;
}

/** Its form drops hidden fields: a caller on file needs no name, and a contract no facility. */
export function InquiryInputs({ form: { field, hook }, inquiry }: InquiryInputsProps): ReactElement {
  const { caller_id, contract_id, info_sharing } = useWatch({
    control: hook.control,
  }) as Partial<InquiryFields>;
  const owners = useOwners();
  const former =
    inquiry?.owner_id && !owners.some(({ value }) => value === inquiry.owner_id)
      ? [{ value: inquiry.owner_id, label: inquiry.owner_name ?? '' }]
      : [];

  /** The number goes with its caller. Only one taken down in this call, before they were found on file, stays. */
  function followCaller(id: number | null): void {
    if (!caller_id && !inquiry) return;
    hook.setValue('caller_phone', inquiry?.caller_id === id ? inquiry.caller_phone : '', {
      shouldDirty: true,
    });
  }

  return (
    <Fields>
      <PickerInput
        field={field('caller_id')}
        label="お相手（登録済みの方）"
        source={personSource}
        onPicked={followCaller}
        span={2}
      />
      {!caller_id && <TextInput field={field('caller_name')} label="お相手の名前（未登録の方）" span={2} />}
      <TextInput
        field={field('caller_phone')}
        label="折り返し先"
        inputMode="tel"
        placeholder={caller_id ? '空欄なら登録の番号' : undefined}
        span={caller_id ? 4 : 2}
      />
      <PickerInput
        field={field('contract_id')}
        label="対象の契約"
        source={contractSource}
        span={contract_id ? 6 : 3}
      />
      {!contract_id && (
        <PickerInput field={field('customer_id')} label="対象の法人" source={customerSource} span={3} />
      )}
      <TextInput field={field('subject')} label="件名" required autoFocus={!inquiry} span={4} />
      <SelectInput field={field('affair_type')} label="種別" required options={AffairType.options} span={2} />
      <TextInput field={field('question')} label="内容" rows={4} />
      <TextInput field={field('answer')} label="回答・対応" rows={4} autoFocus={Boolean(inquiry)} />
      <SelectInput field={field('status')} label="状態" required options={InquiryStatus.options} span={2} />
      <SelectInput field={field('owner_id')} label="担当者" options={[...owners, ...former]} span={2} />
      <DateInput field={field('follow_up_on')} label="対応期限" span={2} />
      <SelectInput
        field={field('info_sharing')}
        label="共有"
        required
        options={InfoSharing.options}
        help={
          info_sharing === InfoSharing.shared &&
          'お相手の名前・件名・内容・回答・状態が法人に見えます。ご家族の口座や入金のことは書かないでください'
        }
      />
    </Fields>
  );
}
