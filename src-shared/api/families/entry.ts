// Applying. A visitor is known by the entry cookie, which a facility's code or an SMS link gives.
import * as z from 'zod';
import { PaymentType } from '../../enums/billing';
import { Relationship } from '../../enums/people';
import { FAMILIES } from '../../enums/roles';
import { IDENTITY, shapeOf } from '../../rules/person-identity';
import { done, endpoint, noInput, record } from '../kit/endpoint';
import * as field from '../kit/fields';
import { isoDate, named, oneOf } from '../kit/values';
import { priceList } from '../masters/price-lists';
import { secret, typedCode } from '../office/sms-codes';
import { feeNote } from '../office/fee-notes';
import { ENTRY_PATH, POSTER_PATH } from './entry-paths';

export const LAPSED =
  '時間がたったため、お申込みを続けられません。お手数ですが、ポスターのQRコードか、届いたリンクをもう一度開いてください。';

export const terms = z.object({ body: z.string(), version: z.string() });
/** With tax, for 7 and for 30 days within one month. */
export const typicalCost = z.object({ week: z.int(), month: z.int() });

export const entryCustomer = priceList.extend({
  ...named.shape,
  company_id: z.int(),
  operator: z.string(),
  phone: z.string().nullable(),
  wards: z.array(named),
  /** The menus that can be applied for. The others are charged when handed out. */
  choices: z.array(
    typicalCost.extend({ menu_id: z.int(), group: z.string().nullable(), specs: z.array(named) }),
  ),
  payment_types: z.array(oneOf(PaymentType)),
  fees: z.array(feeNote),
  terms,
});
export type EntryCustomer = z.output<typeof entryCustomer>;

const ofCustomer = { method: 'GET', who: 'public', output: record(entryCustomer) } as const;

/** Starts an entry, or takes up this browser's unfinished one. A code that can no longer be used gets 410. */
export const getCustomerByQuery = endpoint({
  ...ofCustomer,
  name: 'entry.customerByQuery',
  title: '申込コードから施設を表示',
  path: POSTER_PATH,
  input: z.object({ query: secret }),
});

export const getEntryCustomer = endpoint({
  ...ofCustomer,
  name: 'entry.customer',
  title: '申込み先の施設を表示',
  path: '/api/customers/entry/:customerId',
  input: z.object({ customerId: field.ref('customers') }),
});

/** Also answers staff, and whether or not the facility takes applications. */
export const getCustomer = endpoint({
  ...ofCustomer,
  name: 'entry.anyCustomer',
  title: '施設の申込み案内を表示',
  path: '/api/customers/:id',
  input: z.object({ id: field.ref('customers') }),
});

const entryPerson = named.extend({
  kana: z.string().nullable(),
  ...shapeOf(IDENTITY, 'stored'),
  postal_code: z.string().nullable(),
  prefecture: z.int().nullable(),
  address: z.string().nullable(),
  phone: z.string().nullable(),
});
export type EntryPerson = z.output<typeof entryPerson>;

export const getEntryUser = endpoint({
  name: 'entry.user',
  title: '申込みの利用者を表示',
  method: 'GET',
  path: '/api/users/entry/:userId',
  who: 'public',
  input: z.object({ userId: field.ref('people') }),
  output: record(entryPerson),
});

export const choicesMade = z.object({
  payment_type: oneOf(PaymentType),
  ward_id: z.int().nullable(),
  room: z.string().nullable(),
  start_on: isoDate,
  plan_id: z.int().nullable(),
  plan_spec_id: z.int().nullable(),
  options: z.array(z.object({ menu_id: z.int(), quantity: z.int(), spec_id: z.int().nullable() })),
});
export type ChoicesMade = z.output<typeof choicesMade>;

const entry = z.object({
  /** The first thing that is still to be done. */
  next: z.enum(['user', 'code', 'contractor', 'contract', 'nothing']),
  by_link: z.boolean(),
  proved: z.boolean(),
  /** The browser has a family's login with this operator. */
  signed_in: z.boolean(),
  /** The poster's. */
  code: z.string().nullable(),
  customer_id: z.int().nullable(),
  user_id: z.int().nullable(),
  relationship: oneOf(Relationship).nullable(),
  mobile: z.string().nullable(),
  ward_id: z.int().nullable(),
  room: z.string().nullable(),
  contractor: entryPerson.nullable(),
  /** What the ward entered for an emergency admission. */
  admitted: choicesMade.nullable(),
  /** The number of the signer's contract for this user here, if one has not ended. */
  running_no: z.string().nullable(),
  company_id: z.int(),
  contract_id: z.int().nullable(),
  contract_no: z.string().nullable(),
  /** What was applied for, while the login that applied lasts. */
  filed: z.object({ user_name: z.string(), start_on: isoDate, menus: z.array(z.string()) }).nullable(),
  /** It chose direct debit, so a form has yet to be signed. */
  awaits_mandate: z.boolean(),
});
export type Entry = z.output<typeof entry>;

export const getEntry = endpoint({
  name: 'entry.get',
  title: '申込みの進み具合を表示',
  method: 'GET',
  path: ENTRY_PATH,
  who: 'public',
  input: noInput,
  output: record(entry.nullable()),
});

const step = { method: 'POST', who: 'public' } as const;

export const discardEntry = endpoint({
  ...step,
  name: 'entry.discard',
  title: '入力途中の申込みを破棄',
  path: '/api/entry/discard',
  input: noInput,
  output: done,
});

export const placeFields = {
  ward_id: field.optional(field.ref('wards')),
  room: field.optional(field.room),
};

const userPayload = z.object({
  name: field.text(60),
  kana: field.kana,
  ...shapeOf(IDENTITY, 'input'),
  birthday: field.date,
  ...placeFields,
  /** What the signer is to the user. */
  relationship: field.choice(Relationship),
  /** The signer's. */
  mobile: field.mobile,
  /** Needed when the user signs. */
  postal_code: field.optional(field.postalCode),
  address: field.optional(field.streetAddress),
  /** A signed-in family adds a user before it has named a facility. */
  no_facility: field.flag,
});
export type UserPayload = z.output<typeof userPayload>;

export const checkUser = endpoint({
  ...step,
  name: 'entry.checkUser',
  title: '申込みの利用者を確認',
  path: '/api/users/by_user_check',
  readOnly: true,
  input: userPayload,
  output: done,
});

/** The user is a draft, in no list, until the number is proved. */
export const createUser = endpoint({
  ...step,
  name: 'entry.createUser',
  title: '申込みの利用者を入力',
  path: '/api/users/by_user',
  input: userPayload,
  output: record(entryPerson.extend({ proved: z.boolean() })),
});

export const temporaryAccount = record(z.object({ hash: z.string() }));

export const createTemporaryAccount = endpoint({
  ...step,
  name: 'entry.sendCode',
  title: '申込みの確認コードを送信',
  path: '/api/temporary_account',
  input: userPayload,
  output: temporaryAccount,
});

export const proveEntry = endpoint({
  ...step,
  name: 'entry.prove',
  title: '申込みの携帯番号を確認',
  path: '/api/entry/proof',
  input: typedCode,
  output: done,
});

/** `id` is the user's. A number that has an account already corrects its own record. */
export const createContractor = endpoint({
  ...step,
  name: 'entry.createContractor',
  title: '申込みの契約者を入力',
  path: '/api/contractors/by_user/:id',
  input: z.object({
    id: field.ref('people'),
    relationship: field.choice(Relationship),
    name: field.text(60),
    kana: field.kana,
    postal_code: field.postalCode,
    address: field.streetAddress,
    phone: field.optional(field.phone),
  }),
  output: record(entryPerson),
});

export const checkContractor = endpoint({
  ...step,
  input: createContractor.input,
  name: 'entry.checkContractor',
  title: '申込みの契約者を確認',
  path: '/api/contractors/by_user_check/:id',
  readOnly: true,
  output: done,
});

export const getKnown = endpoint({
  name: 'entry.known',
  title: '申込みできる利用者と施設を表示',
  method: 'GET',
  path: '/api/entry/known',
  who: FAMILIES,
  input: noInput,
  output: record(
    z.object({
      /** The caller comes last. */
      users: z.array(named.extend({ relationship: oneOf(Relationship).nullable() })),
      customers: z.array(named),
    }),
  ),
});

/** Starts an entry for a user whom the family already has. Its login stands in for the code. */
export const chooseUser = endpoint({
  name: 'entry.chooseUser',
  title: '登録済みの利用者で申込みを開始',
  method: 'POST',
  path: '/api/entry/user',
  who: FAMILIES,
  input: z.object({
    customer_id: field.ref('customers'),
    user_id: field.ref('people'),
    ...placeFields,
    relationship: field.choice(Relationship),
  }),
  output: done,
});
