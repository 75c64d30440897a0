import * as api from '@shared/api/office/account-security';
import { implement } from '@server/core/use-case';
import { ownAccount } from './own-account';
import { isTotpRequired } from './require-totp';
import { totpSecretOf } from './totp';

// The first match wins: Edge also calls itself Chrome, Chrome Safari, and Android Linux.
const BROWSERS = {
  Electron: 'デスクトップアプリ',
  Edg: 'Edge',
  Firefox: 'Firefox',
  FxiOS: 'Firefox',
  Chrome: 'Chrome',
  CriOS: 'Chrome',
  Safari: 'Safari',
};
const SYSTEMS = {
  iPhone: 'iPhone',
  iPad: 'iPad',
  Android: 'Android',
  Windows: 'Windows',
  Macintosh: 'Mac',
  Linux: 'Linux',
};

/** Just enough for people to tell their own devices apart. */
function deviceOf(userAgent: string | null): string {
  const names = [SYSTEMS, BROWSERS].flatMap(
    (marks) => Object.entries(marks).find(([mark]) => userAgent?.includes(mark))?.[1] ?? [],
  );
  return names.join(' / ') || '不明な端末';
}

export const getSecurity = implement(api.getSecurity, async (ctx) => {
  const { db, actor, now } = ctx;
  const { id, login } = await ownAccount(ctx);
  const codes = await db
    .selectFrom('recovery_codes')
    .select('account_id')
    .where('account_id', '=', id)
    .execute();
  const logins = await db
    .selectFrom('logins')
    .selectAll()
    .where('account_id', '=', id)
    .where('expires_at', '>', now)
    .orderBy('id', 'desc')
    .execute();
  return {
    data: {
      login,
      totp_enabled: (await totpSecretOf(db, id)) !== null,
      totp_required: await isTotpRequired(ctx),
      recovery_codes_left: codes.length,
      logins: logins.map((row) => ({
        id: row.id,
        current: row.id === actor.loginId,
        device: deviceOf(row.user_agent),
        address: row.address,
        created_at: row.created_at.toISOString(),
        last_seen_at: row.last_seen_at.toISOString(),
      })),
    },
  };
});
