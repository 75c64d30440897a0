import { useEffectEvent, useLayoutEffect, useRef, useState, type KeyboardEvent } from 'react';
import { useWatch } from 'react-hook-form';
import { findAddresses } from '@shared/api/people/lookups';
import { parsePostalCode } from '@shared/japanese/numbers';
import { lacksTown } from '@shared/japanese/text';
import { useApi } from '../../platform/queries';
import type { Field } from '../../ui/form/use-api-form';

interface AddressLookup {
  /** Addresses to pick from: the code has several, or something else is already typed. */
  offered: string[];
  /** The code is well formed, and the data lacks it. */
  unknown: boolean;
  fill: (address: string) => void;
  /** For the postal code's keys. A browser's own Tab would select the town, and the house number replace it. */
  tabToEnd: (event: KeyboardEvent) => void;
}

const textOf = (value: unknown): string => (typeof value === 'string' ? value : '');

function codeIn(value: unknown): string | null {
  const parsed = parsePostalCode(textOf(value));
  return parsed.ok ? parsed.value : null;
}

/** Fills an address from a newly typed postal code. By itself it replaces only what it put there. */
export function useAddressLookup(postalCode: Field, address: Field): AddressLookup {
  const { hook } = address.form;
  const values: unknown[] = useWatch({ control: hook.control, name: [postalCode.name, address.name] });
  const [code, typed] = [codeIn(values[0]), textOf(values[1])];
  const [onFile] = useState(code);
  const [edited, setEdited] = useState(false);
  if (!edited && code !== onFile) setEdited(true);

  const asked = edited && code !== null ? { postal_code: code } : null;
  const places = useApi(findAddresses, asked, { quiet: true }).data?.data;
  const found = places?.map((place) => place.address) ?? [];
  const filled = useRef('');

  function fill(text: string): void {
    filled.current = text;
    // The house number is often typed before the lookup has answered.
    const current = textOf(hook.getValues(address.name)).trim();
    hook.setValue(address.name, lacksTown(current) ? text + current : text, { shouldDirty: true });
    hook.clearErrors(address.name);
  }

  const fillIfUntouched = useEffectEvent(() => {
    const current = textOf(hook.getValues(address.name)).trim();
    if (
      !places ||
      (current !== '' && current !== filled.current && !lacksTown(current)) ||
      found.includes(current)
    )
      return;
    const only = found.length === 1 ? found[0] : undefined;
    if (only !== undefined || (current !== '' && !lacksTown(current))) fill(only ?? '');
  });
  // Shown before the next key is handled, which would otherwise write the box's old text over the town.
  useLayoutEffect(() => fillIfUntouched(), [places]);

  function tabToEnd(event: KeyboardEvent): void {
    if (event.key !== 'Tab' || event.shiftKey || typed === '') return;
    const input = event.currentTarget.closest('form')?.elements.namedItem(address.name);
    if (!(input instanceof HTMLInputElement || input instanceof HTMLTextAreaElement)) return;
    event.preventDefault();
    input.focus();
    input.setSelectionRange(typed.length, typed.length);
  }

  const agrees = found.some((text) => typed.includes(text.replace(/^(.{2}[都道府]|.{2,3}県)/, '')));
  return { offered: agrees ? [] : found, unknown: places?.length === 0, fill, tabToEnd };
}
