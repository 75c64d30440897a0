import { useEffect, useEffectEvent } from 'react';

const TYPED_IN = 'input:not([type="checkbox"]), textarea, select';

export const isTyping = (element: Element | null): boolean => element?.matches(TYPED_IN) === true;

/** The letter of a plain key press, read from `code`, since with the IME on `key` is "Process". */
function keyOf({ code, shiftKey, altKey, ctrlKey, metaKey, isComposing }: KeyboardEvent): string | null {
  // Alt is for the access keys.
  if (altKey || ctrlKey || metaKey || isComposing) return null;
  return (shiftKey ? 'Shift+' : '') + code.replace(/^Key/, '');
}

/** Keys that work while focus is in the queue, or nowhere, and never in a field or behind a dialog. */
export function useKeys(handlers: Record<string, (() => void) | undefined>, { repeats = false } = {}): void {
  const press = useEffectEvent((event: KeyboardEvent) => {
    const queue = document.querySelector('[data-queue]');
    const { target } = event;
    if (!queue || queue.closest('[aria-hidden="true"]') || !(target instanceof Element)) return;
    if (isTyping(target) || !(target === document.body || queue.contains(target))) return;
    const handler = handlers[keyOf(event) ?? ''];
    if (!handler) return;
    // Or the letter would be typed into the dialog that it opens.
    event.preventDefault();
    if (repeats || !event.repeat) handler();
  });
  useEffect(() => {
    const listener = (event: KeyboardEvent): void => press(event);
    window.addEventListener('keydown', listener);
    return () => window.removeEventListener('keydown', listener);
  }, []);
}
