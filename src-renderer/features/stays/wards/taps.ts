/** The second half of a double tap lands on whatever the first has just uncovered, and must do nothing there. */
export function isSecondTap(event: object): boolean {
  return 'detail' in event && typeof event.detail === 'number' && event.detail > 1;
}
