/** `crypto.randomUUID` is missing on a plain-HTTP page in an office network. */
export const newKey = (): string => crypto.getRandomValues(new Uint32Array(4)).join('-');
