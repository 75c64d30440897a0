export interface Signature {
  name: string;
  phone: string | null;
}

/** A mail to a payer. The outbox adds the way to stop them. */
export function letterFrom(
  { name, phone }: Signature,
  title: string,
  paragraphs: readonly string[],
): { subject: string; body: string } {
  const signature = phone === null ? name : `${name}\n電話 ${phone}`;
  return {
    subject: `【${name}】${title}`,
    body: `${['いつもご利用いただき、ありがとうございます。', ...paragraphs, signature].join('\n\n')}\n`,
  };
}
