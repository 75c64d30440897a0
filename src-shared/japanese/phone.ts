// Apart from the other formats, so that only the pages that show a number load the numbering plan.
import { parsePhoneNumberFromString } from 'libphonenumber-js/min';

/** 0263-12-3456. Area codes vary in length, so the hyphens come from the numbering plan. */
export function formatPhone(phone: string): string {
  const number = parsePhoneNumberFromString(phone, 'JP');
  return number?.isValid() ? number.formatNational() : phone;
}
