/** A picker that holds text which was typed and not picked. It is neither empty nor a choice. */
export const UNPICKED = 'input[data-unpicked]';

/**
 * Asked before anything is saved, sent or exported. True if a picker must be settled first, and it then has the focus.
 * One behind a dialog does not count.
 */
export function stopsAtUnpicked(): boolean {
  const input = document.querySelector<HTMLInputElement>(`${UNPICKED}:not([aria-hidden=true] *)`);
  input?.focus();
  input?.dispatchEvent(new Event('invalid'));
  return input !== null;
}
