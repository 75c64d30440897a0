import * as z from 'zod';
import { ProcessStatus, ServiceState } from '../../enums/contracts';
import { PersonPart } from '../../enums/people';
import { STAFF } from '../../enums/roles';
import { SearchPersonItem } from '../../enums/search';
import { DETAILS } from '../../rules/person-details';
import { shapeOf } from '../../rules/person-identity';
import { conditions } from '../kit/conditions';
import { endpoint, record, saved } from '../kit/endpoint';
import * as field from '../kit/fields';
import { listEndpoints } from '../kit/list';
import { coded, isoDate, oneOf } from '../kit/values';

export const personFields = z.object({
  name: field.text(60),
  kana: field.kana,
  ...shapeOf(DETAILS, 'input'),
});
export type PersonFields = z.output<typeof personFields>;

export const person = coded.extend({
  kana: z.string().nullable(),
  ...shapeOf(DETAILS, 'stored'),
  /** The JIS code, from the address or else the postal code. */
  prefecture: z.int().nullable(),
  died_on: isoDate.nullable(),
  retired: z.boolean(),
  version: z.int(),
});
export type Person = z.output<typeof person>;

export const PERSON_DATE_ITEMS = [SearchPersonItem.birthday];

export const people = listEndpoints({
  name: 'people',
  noun: '利用者・契約者',
  path: '/api/users',
  who: STAFF,
  filters: {
    part: field.optional(field.choice(PersonPart)),
    customer_id: field.optional(field.ref('customers')),
    except_id: field.optional(field.ref('people')),
    with_retired: field.flag,
    where: conditions(SearchPersonItem, PERSON_DATE_ITEMS),
  },
  sortKeys: ['kana', 'code', 'birthday'],
  defaultSort: 'kana',
  row: person.extend({
    /** Like the facilities, these come only from contracts that the caller sees. */
    parts: z.array(oneOf(PersonPart)),
    /** The latest first. */
    customer_names: z.array(z.string()),
  }),
});
export type PersonRow = z.output<typeof people.row>;

export const getPerson = endpoint({
  name: 'people.get',
  title: '利用者・契約者を表示',
  method: 'GET',
  path: '/api/users/:id',
  who: STAFF,
  input: z.object({ id: field.ref('people') }),
  output: record(person),
});

const personContract = z.object({
  id: z.int(),
  contract_no: z.string(),
  user_id: z.int(),
  user_name: z.string(),
  contractor_user_id: z.int().nullable(),
  contractor_name: z.string().nullable(),
  customer_name: z.string(),
  process_status: oneOf(ProcessStatus),
  service_state: oneOf(ServiceState),
  start_on: isoDate,
  end_on: isoDate.nullable(),
});
export type PersonContract = z.output<typeof personContract>;

const fileForPartners = person.extend({
  contracts: z.array(personContract),
  can_edit: z.boolean(),
  can_retire: z.boolean(),
});

const personFile = fileForPartners.extend({
  office: z
    .object({
      /** Of the records that were merged into this one. */
      former_codes: z.array(z.string()),
      /** The mobile number with which they sign in to the personal page. */
      login: z.string().nullable(),
      /** Likely duplicates that nobody has looked at. */
      duplicates: z.int(),
    })
    .optional(),
});
export type PersonFile = z.output<typeof personFile>;

/** A person with their contracts, for their page. */
/** The record that stands for this one today, which is itself unless it was merged. */
export const getMergedInto = endpoint({
  name: 'people.mergedInto',
  title: '統合先の利用者・契約者を表示',
  method: 'GET',
  path: '/api/users/:id/merged-into',
  who: STAFF,
  input: z.object({ id: field.ref('people') }),
  output: record(z.object({ id: z.int() })),
});

export const getPersonFile = endpoint({
  name: 'people.file',
  title: '利用者・契約者の詳細を表示',
  method: 'GET',
  path: '/api/users/:id/file',
  who: STAFF,
  input: z.object({ id: field.ref('people') }),
  output: record(personFile),
  partnerOutput: record(fileForPartners),
});

export const createPerson = endpoint({
  name: 'people.create',
  title: '利用者・契約者を登録',
  method: 'POST',
  path: '/api/users',
  who: STAFF,
  input: personFields,
  output: saved,
});

export const retirePerson = endpoint({
  name: 'people.retire',
  title: '利用者・契約者の使用を停止・再開',
  method: 'PUT',
  path: '/api/users/:id/retired',
  who: STAFF,
  input: z.object({ id: field.ref('people'), version: field.version, retired: z.boolean() }),
  output: saved,
});

export const updatePerson = endpoint({
  name: 'people.update',
  title: '利用者・契約者の情報を変更',
  method: 'PUT',
  path: '/api/users/:id',
  who: STAFF,
  input: personFields.extend({ id: field.ref('people'), version: field.version }),
  output: saved,
});

/** People who may be the one about to be keyed in. Fields that are not yet readable are ignored. */
export const findSimilarPeople = endpoint({
  name: 'people.similar',
  title: '同一人物の候補を検索',
  method: 'POST',
  path: '/api/users/similar',
  readOnly: true,
  who: STAFF,
  input: z.object({
    name: field.optional(field.text(60)).catch(null),
    kana: field.optional(field.kana).catch(null),
    birthday: field.optional(field.date).catch(null),
    mobile: field.optional(field.mobile).catch(null),
  }),
  output: record(z.array(person.extend({ shared: z.array(z.string()) }))),
});
