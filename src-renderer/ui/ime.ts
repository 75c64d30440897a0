import type { KeyboardEvent } from 'react';
import { belongsToIme } from '@shared/japanese/keys';

/** For `onKeyDownCapture`: the Enter or Escape that ends a conversion must not also submit, pick or close. */
export function keepImeKeys(event: KeyboardEvent): void {
  if (!belongsToIme(event.nativeEvent)) return;
  event.stopPropagation();
  if (event.key === 'Enter') event.preventDefault();
}
