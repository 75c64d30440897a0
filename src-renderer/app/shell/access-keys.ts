import { useEffect } from 'react';
import { accessKeyOf } from '@shared/japanese/keys';

/** Makes Alt+key press the element with that `accessKey`, with the IME on too, where browsers do not. */
export function useAccessKeys(): void {
  useEffect(() => {
    function press(event: KeyboardEvent): void {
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
      const behind =
        event.target instanceof HTMLElement &&
        event.target.accessKey !== '' &&
        event.target.closest('[aria-hidden="true"]');
      if (!behind) return;
      event.preventDefault();
      event.stopPropagation();
    }

    // On the way down, because a form stops every key that belongs to the IME.
    window.addEventListener('keydown', press, true);
    window.addEventListener('click', spareDialog, true);
    return () => {
      window.removeEventListener('keydown', press, true);
      window.removeEventListener('click', spareDialog, true);
    };
  }, []);
}
