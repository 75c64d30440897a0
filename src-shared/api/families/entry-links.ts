// The SMS link with which a relative completes an emergency admission.
import * as z from 'zod';
import { STAFF } from '../../enums/roles';
import { temporaryAccount } from './entry';
import { done, endpoint, record } from '../kit/endpoint';
import * as field from '../kit/fields';
import { isoInstant } from '../kit/values';
import { secret } from '../office/sms-codes';

export const LINK_DAYS = 3;

/** A link has the address of a poster, with this in place of the code. */
export const isLinkToken = (query: string): boolean => /^[\w-]{22}$/.test(query);

const id = field.ref('contracts');

export const getSentLink = endpoint({
  name: 'entryLinks.sent',
  title: '申込みリンクの送信状況を表示',
  method: 'GET',
  path: '/api/applications/:id/link',
  who: STAFF,
  input: z.object({ id }),
  output: record(
    z
      .object({
        mobile: z.string(),
        sent_at: isoInstant,
        sent_by: z.string(),
        expires_at: isoInstant,
        lapsed: z.boolean(),
        /** Of its SMS. */
        delivery: z.enum(['waiting', 'sent', 'failed']),
      })
      .nullable(),
  ),
});

/** Any earlier link stops working. */
export const sendLink = endpoint({
  name: 'entryLinks.send',
  title: '申込みリンクをSMSで送信',
  method: 'POST',
  path: '/api/applications/:id/link',
  who: STAFF,
  input: z.object({ id, mobile: field.mobile }),
  output: done,
});

/** It says nothing of the patient or the facility. A dead link gets 410. */
export const openLink = endpoint({
  name: 'entryLinks.open',
  title: '申込みリンクを表示',
  method: 'GET',
  path: '/api/entry-links/:token',
  who: 'public',
  input: z.object({ token: secret }),
  output: record(
    z.object({
      company_id: z.int(),
      operator: z.string(),
      phone: z.string().nullable(),
      ending: z.string(),
      /** This browser has proved the number. */
      proved: z.boolean(),
    }),
  ),
});

export const sendLinkCode = endpoint({
  name: 'entryLinks.sendCode',
  title: '申込みリンクの確認コードを送信',
  method: 'POST',
  path: '/api/entry-links/:token/code',
  who: 'public',
  input: z.object({ token: secret }),
  output: temporaryAccount,
});
