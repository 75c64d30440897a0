interface KeyPress {
  code: string;
  keyCode: number;
  isComposing: boolean;
  altKey: boolean;
  ctrlKey: boolean;
  metaKey: boolean;
}

/** True for a key that the IME consumed. Safari ends the composition first and leaves only keyCode 229. */
export function belongsToIme(press: Pick<KeyPress, 'isComposing' | 'keyCode'>): boolean {
  return press.isComposing || press.keyCode === 229;
}

/** The access key of an Alt+letter press. It is read from `code`, since with the IME on `key` is "Process". */
export function accessKeyOf(press: Pick<KeyPress, 'code' | 'altKey' | 'ctrlKey' | 'metaKey'>): string | null {
  if (!press.altKey || press.ctrlKey || press.metaKey) return null;
  return /^(?:Key|Digit)(\w)$/.exec(press.code)?.[1]?.toLowerCase() ?? null;
}
