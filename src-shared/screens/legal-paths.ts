import { familyScreens } from './family-screens';
import { fillPath } from './paths';

export type LegalPage = 'commerce' | 'privacy';

/** Stripe is given this address, so it never changes. With no company, it is the installation's first. */
export function legalPath(page: LegalPage, companyId: number | undefined): string {
  return fillPath(familyScreens[`legal.${page}`].path, companyId === undefined ? {} : { company: companyId });
}
