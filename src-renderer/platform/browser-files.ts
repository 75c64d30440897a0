// Long enough for a save or print dialog, which gives no sign when it has read the file.
export const FILE_LIFETIME_MS = 10 * 60_000;

export function urlFor(file: File): string {
  const url = URL.createObjectURL(file);
  setTimeout(() => URL.revokeObjectURL(url), FILE_LIFETIME_MS);
  return url;
}

export function download(file: File): Promise<boolean> {
  Object.assign(document.createElement('a'), { href: urlFor(file), download: file.name }).click();
  return Promise.resolve(true);
}
