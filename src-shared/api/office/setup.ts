import * as z from 'zod';
import { ADMINS } from '../../enums/roles';
import { endpoint, noInput, record } from '../kit/endpoint';
import { coded } from '../kit/values';

export const SETUP_STEPS = ['issuer', 'menus', 'facility', 'wards', 'prices', 'accounts', 'poster'] as const;
export type SetupStep = (typeof SETUP_STEPS)[number];

const setup = z.object({
  /** A company is `empty` until its first contract, and `running` from its first close. */
  stage: z.enum(['empty', 'started', 'running']),
  done: z.record(z.enum(SETUP_STEPS), z.boolean()),
  /** Why nobody could apply from a poster. */
  entry_obstacle: z.string().nullable(),
  /** What 特定商取引法に基づく表記 lacks, for a company that takes cards. */
  disclosure_gaps: z.array(z.string()),
  issuer_id: z.int(),
  /** The first facility in use, which the later steps lead to. */
  facility: coded.nullable(),
});
export type Setup = z.output<typeof setup>;

export const getSetup = endpoint({
  name: 'setup.get',
  title: '初期設定の進み具合を表示',
  method: 'GET',
  path: '/api/setup',
  who: ADMINS,
  input: noInput,
  output: record(setup),
});
