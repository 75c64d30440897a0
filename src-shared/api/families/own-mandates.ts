import * as z from 'zod';
import { BankAccountType } from '../../enums/contracts';
import { MandateStep } from '../../enums/debits';
import { Role } from '../../enums/roles';
import { done, download, endpoint, noInput, record } from '../kit/endpoint';
import * as field from '../kit/fields';
import { isoDate, oneOf } from '../kit/values';

const who = [Role.Contractor] as const;
const onePayer = z.object({ id: field.ref('payers') });
const day = isoDate.nullable();

const ownMandate = z.object({
  payer_id: z.int(),
  /** The caller's contracts that it is to pay for. */
  contract_ids: z.array(z.int()),
  account: z.object({ bank_name: z.string(), account_type: oneOf(BankAccountType), ending: z.string() }),
  step: oneOf(MandateStep),
  self_printed: z.boolean(),
  sent_on: day,
  returned_on: day,
  submitted_on: day,
  rejection: z.string().nullable(),
});
export type OwnMandate = z.output<typeof ownMandate>;

/** Those that the bank has yet to approve. A relative has none. */
export const getOwnMandates = endpoint({
  name: 'personal.mandates',
  title: 'マイページで口座振替の手続きを表示',
  method: 'GET',
  path: '/api/personal/mandates',
  who,
  input: noInput,
  output: record(z.array(ownMandate)),
});

/** If head office had yet to post the form, it now will not. */
export const printOwnMandateForm = endpoint({
  name: 'personal.mandateForm',
  title: 'マイページで口座振替依頼書を出力',
  method: 'POST',
  path: '/api/personal/mandates/:id/form',
  who,
  input: onePayer,
  output: download('application/pdf'),
});

export const askForMandateForm = endpoint({
  name: 'personal.askMandateForm',
  title: 'マイページで口座振替依頼書の郵送を依頼',
  method: 'POST',
  path: '/api/personal/mandates/:id/post',
  who,
  input: onePayer,
  output: done,
});
