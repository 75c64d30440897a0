// 名寄せ: finding two records of one person, and folding one (`from`) into the other (`to`).
import * as z from 'zod';
import { only } from '../../enums/define';
import { CollateStatus } from '../../enums/people';
import { ADMINS, HEAD_OFFICE } from '../../enums/roles';
import { DETAILS } from '../../rules/person-details';
import { namesOf } from '../../rules/person-identity';
import { done, endpoint, record, saved } from '../kit/endpoint';
import * as field from '../kit/fields';
import { listEndpoints } from '../kit/list';
import { coded, isoInstant, oneOf } from '../kit/values';
import { people, person } from '../people/persons';

/** A merged pair is one record, and is listed in `merges`. */
const pairStatus = field.choice(only(CollateStatus, CollateStatus.pending, CollateStatus.dismissed));

export const candidates = listEndpoints({
  name: 'collation.candidates',
  noun: '名寄せ候補',
  path: '/api/collation/candidates',
  who: HEAD_OFFICE,
  filters: { status: field.optional(pairStatus), person_id: field.optional(field.ref('people')) },
  sortKeys: ['found', 'kana'],
  defaultSort: '-found',
  row: z.object({
    id: z.int(),
    status: oneOf(CollateStatus),
    /** The older record. */
    person: people.row,
    other: people.row,
    reasons: z.array(z.string()),
    dismissed_by: z.string().nullable(),
    dismissed_at: isoInstant.nullable(),
  }),
});
export type Candidate = z.output<typeof candidates.row>;

/** Dismisses a pair as two people, or takes that back. */
export const judgePair = endpoint({
  name: 'collation.judge',
  title: '名寄せ候補を判定',
  method: 'PUT',
  path: '/api/collation/pairs/:person_id/:other_id',
  who: HEAD_OFFICE,
  input: z.object({ person_id: field.ref('people'), other_id: field.ref('people'), status: pairStatus }),
  output: done,
});

/** What the clerk chooses between. `address` brings its postal code with it. */
export const MERGE_FIELDS = [
  'name',
  'kana',
  ...namesOf(DETAILS).filter((name) => name !== 'postal_code'),
  'died_on',
] as const;
export type MergeField = (typeof MERGE_FIELDS)[number];

const side = z.enum(['from', 'to']);
export type Side = z.output<typeof side>;

const mergePreview = z.object({
  from: person,
  to: person,
  reasons: z.array(z.string()),
  /** Signs that these may be two people, and what else the merge sets off. */
  warnings: z.array(z.string()),
  /** Why they cannot be merged yet. */
  refusal: z.string().nullable(),
  /** The rows that will point at the kept record. */
  moves: z.array(z.object({ label: z.string(), rows: z.array(z.string()) })),
  /** The two records' own accounts, each with the contracts that it would newly see if it is kept. */
  accounts: z.array(z.object({ side, login: z.string(), disabled: z.boolean(), gains: z.array(z.string()) })),
  /** Others who see only one of the two records today. */
  viewers: z.array(z.object({ kind: z.enum(['facility', 'family']), name: z.string(), sees: side })),
  /** Stands for all of the above. A merge with an older one is refused. */
  fingerprint: z.string(),
});
export type MergePreview = z.output<typeof mergePreview>;

const pair = { from_id: field.ref('people'), to_id: field.ref('people') };

export const previewMerge = endpoint({
  name: 'collation.preview',
  title: '名寄せの内容を確認',
  method: 'GET',
  path: '/api/collation/preview/:from_id/:to_id',
  who: ADMINS,
  input: z.object(pair),
  output: record(mergePreview),
});

export const mergePeople = endpoint({
  name: 'collation.merge',
  title: '名寄せを実行',
  method: 'POST',
  path: '/api/collation/merge/:from_id/:to_id',
  who: ADMINS,
  input: z.object({
    ...pair,
    fingerprint: field.text(64),
    /** The fields that take the folded record's value. The others stay as the kept record has them. */
    take: z.array(z.enum(MERGE_FIELDS)).max(MERGE_FIELDS.length).default([]),
    /** Needed when both have an account. */
    keep_account: field.optional(side),
    reason: field.text(200),
  }),
  output: saved,
});

export const merges = listEndpoints({
  name: 'collation.merges',
  noun: '名寄せの履歴',
  path: '/api/collation/merges',
  who: HEAD_OFFICE,
  filters: {},
  sortKeys: ['merged_at'],
  defaultSort: '-merged_at',
  row: z.object({
    id: z.int(),
    from_code: z.string(),
    from_name: z.string(),
    person: coded,
    rows: z.array(z.string()),
    reason: z.string(),
    merged_by: z.string(),
    merged_at: isoInstant,
  }),
});
