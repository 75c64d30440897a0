import { useEffect, useState } from 'react';

/** A finger's click comes a moment after it lifts, and some presses end in none. */
const CLICK_FOLLOWS_WITHIN_MS = 500;

/** Whether a press is under way that began outside the element with this id. It lasts until its click. */
export function usePressingOutside(id: string): boolean {
  const [pressing, setPressing] = useState(false);
  useEffect(() => {
    const listening = new AbortController();
    const options = { capture: true, signal: listening.signal };
    let timer: number | undefined;
    const end = (): void => setPressing(false);
    function begin({ target }: PointerEvent): void {
      clearTimeout(timer);
      setPressing(!(target instanceof Node && document.getElementById(id)?.contains(target)));
    }
    addEventListener('pointerdown', begin, options);
    addEventListener('pointerup', () => (timer = window.setTimeout(end, CLICK_FOLLOWS_WITHIN_MS)), options);
    // A click with no count came from the keyboard.
    addEventListener('click', ({ detail }) => detail > 0 && end(), options);
    addEventListener('pointercancel', end, options);
    return () => listening.abort();
  }, [id]);
  return pressing;
}
