// A refusal that ends with the number to ring. A page can take the number out again, to make it a link.
const RING = /\nお電話（([\d-]+)）でも承ります。$/;

export function withNumberToRing(text: string, phone: string | null): string {
  return phone === null ? text : `${text}\nお電話（${phone}）でも承ります。`;
}

export function splitNumberToRing(message: string): { text: string; phone: string | null } {
  return { text: message.replace(RING, ''), phone: RING.exec(message)?.[1] ?? null };
}
