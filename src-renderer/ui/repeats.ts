/** The second half of a double tap lands on whatever the first has just uncovered, and must do nothing there. */
export function isSecondTap(event: object): boolean {
  return 'detail' in event && typeof event.detail === 'number' && event.detail > 1;
}

const dialogOf = ({ target }: Event): Element | null =>
  target instanceof Element ? target.closest('.MuiDialog-root') : null;

/** Keeps a double click or a held Enter from answering a dialog that it has only just opened. */
export function ignoreRepeats(): void {
  let firstIn: Element | null = null;
  function spareDialog(event: MouseEvent): void {
    if (!isSecondTap(event)) {
      if (event.type === 'mousedown') firstIn = dialogOf(event);
    } else if (dialogOf(event) !== firstIn) {
      event.preventDefault();
      event.stopPropagation();
    }
  }
  // The press too, which would move the focus.
  addEventListener('mousedown', spareDialog, true);
  addEventListener('click', spareDialog, true);

  addEventListener('keydown', (event) => {
    if (event.key === 'Enter' && event.repeat && !(event.target instanceof HTMLTextAreaElement))
      event.preventDefault();
  });
}
