import { useEffect } from 'react';
import { accessKeyOf } from '@shared/japanese/keys';

const isBehindDialog = (target: EventTarget | null): boolean =>
  target instanceof HTMLElement && target.accessKey !== '' && target.closest('[aria-hidden="true"]') !== null;

/** Makes Alt+key press the element with that `accessKey`, with the IME on too, where browsers do not. */
export function useAccessKeys(): void {
  useEffect(() => {
    let isAltDown = false;
    function followAlt({ altKey }: KeyboardEvent | PointerEvent): void {
      isAltDown = altKey;
    }

    function press(event: KeyboardEvent): void {
      followAlt(event);
      const key = accessKeyOf(event);
      // A browser that has acted on the key itself marks the event as handled.
      const target =
        key === null || event.defaultPrevented
          ? null
          : document.querySelector<HTMLElement>(`[accesskey="${key}"]`);
      if (!target) return;
      event.preventDefault();
      if (target instanceof HTMLInputElement) target.focus();
      else target.click();
    }

    // An access key reaches behind a dialog, and would throw away what was typed there.
    function spareDialog(event: MouseEvent): void {
      if (!isBehindDialog(event.target)) return;
      event.preventDefault();
      event.stopPropagation();
    }

    // It takes the focus there too, which no page can prevent, and the next keys would be lost.
    function keepFocus(event: FocusEvent): void {
      if (!isAltDown || !isBehindDialog(event.target)) return;
      event.stopPropagation();
      if (event.relatedTarget instanceof HTMLElement) event.relatedTarget.focus();
    }

    const listening = new AbortController();
    // On the way down, because a form stops every key that belongs to the IME.
    const options = { capture: true, signal: listening.signal };
    window.addEventListener('keydown', press, options);
    window.addEventListener('pointerdown', followAlt, options);
    window.addEventListener('click', spareDialog, options);
    window.addEventListener('focusin', keepFocus, options);
    return () => listening.abort();
  }, []);
}
