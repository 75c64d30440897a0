// A link says what it opens and until when, and is signed with its company's key.
import { createHmac, timingSafeEqual } from 'node:crypto';
import { DAY_MS } from '@server/core/durations';
import type { IsoDate } from '@shared/japanese/calendar';

const KINDS = ['invoice', 'reminder'] as const;
const CLAIM_BYTES = 8;
const SIGNATURE_BYTES = 16;

export interface Claim {
  kind: (typeof KINDS)[number];
  id: number;
  expires_on: IsoDate;
}

/** What a signature rests on. A withdrawal changes it, and so ends every link signed before. */
export interface Signer {
  secret: string;
  payer_id: number;
  withdrawals: number;
  /** The last restore before the payer was made. The server that was lost may have given its id to another family. */
  restored_at: Date | null;
}

export function tokenFor({ kind, id, expires_on }: Claim, signer: Signer): string {
  const { secret, payer_id, withdrawals, restored_at } = signer;
  const claim = Buffer.alloc(CLAIM_BYTES);
  claim.writeUInt8(KINDS.indexOf(kind), 0);
  claim.writeInt32BE(id, 1);
  claim.writeUIntBE(Date.parse(expires_on) / DAY_MS, 5, 3);
  const signature = createHmac('sha256', secret)
    .update(claim)
    .update(`${payer_id} ${withdrawals} ${restored_at?.getTime() ?? 0}`)
    .digest();
  return Buffer.concat([claim, signature.subarray(0, SIGNATURE_BYTES)]).toString('base64url');
}

/** What a token says of itself, which is not to be believed until `isSigned`. */
export function claimOf(token: string): Claim | null {
  const bytes = Buffer.from(token, 'base64url');
  if (bytes.length !== CLAIM_BYTES + SIGNATURE_BYTES) return null;
  const kind = KINDS[bytes.readUInt8(0)];
  const expiry = new Date(bytes.readUIntBE(5, 3) * DAY_MS);
  if (!kind || expiry.getUTCFullYear() > 9999) return null;
  return { kind, id: bytes.readInt32BE(1), expires_on: expiry.toISOString().slice(0, 10) };
}

export function isSigned(token: string, claim: Claim, signer: Signer): boolean {
  const [given, right] = [Buffer.from(token), Buffer.from(tokenFor(claim, signer))];
  return given.length === right.length && timingSafeEqual(given, right);
}
