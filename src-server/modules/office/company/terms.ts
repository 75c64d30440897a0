import { createHash } from 'node:crypto';
import { STANDARD_TERMS } from '@shared/wording/standard-terms';

export interface Terms {
  body: string;
  /** Follows from the text, so any edit is a new version. */
  version: string;
}

export function termsOf(profile: { terms: string | null }): Terms {
  const body = profile.terms ?? STANDARD_TERMS;
  return { body, version: createHash('sha256').update(body).digest('hex').slice(0, 12) };
}
