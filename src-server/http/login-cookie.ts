import type { FastifyReply, FastifyRequest } from 'fastify';
import { LOGIN_COOKIE } from '@shared/login-cookie';
import type { Visit } from '../core/context';
import type { Settings } from '../core/settings';

const ENTRY_COOKIE = 'hiyori_entry';

export function visitOf(settings: Settings, request: FastifyRequest, reply: FastifyReply): Visit {
  const secure = request.protocol === 'https' || settings.publicUrl?.startsWith('https:') === true;
  // Lax, not Strict: a link in an SMS or an e-mail should open signed in.
  const options = { path: '/', httpOnly: true, sameSite: 'lax', secure } as const;
  const setter =
    (name: string): Visit['setLoginCookie'] =>
    (cookie) => {
      if (cookie) reply.setCookie(name, cookie.token, { ...options, maxAge: cookie.lifetimeMs / 1000 });
      else reply.clearCookie(name, options);
    };
  return {
    address: request.ip,
    userAgent: request.headers['user-agent'] ?? null,
    setLoginCookie: setter(LOGIN_COOKIE),
    entryToken: request.cookies[ENTRY_COOKIE] ?? null,
    setEntryCookie: setter(ENTRY_COOKIE),
  };
}
