import type { Step } from '../entry/step-page';

/** Adding a user from the personal page, before any facility is named. */
export const ADDING = { keptAs: 'added user', steps: ['user', 'code'] satisfies Step[] };
