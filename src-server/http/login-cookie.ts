import type { FastifyReply, FastifyRequest } from 'fastify';
import { hostOnly, LOGIN_COOKIE } from '@shared/protocol/login-cookie';
import type { Visit } from '../core/context';
import type { Settings } from '../core/settings';

const ENTRY_COOKIE = 'hiyori_entry';

function isSecure(settings: Settings, request: FastifyRequest): boolean {
  return request.protocol === 'https' || settings.publicUrl?.startsWith('https:') === true;
}

const nameOf = (name: string, secure: boolean): string => (secure ? hostOnly(name) : name);

export function loginTokenOf(settings: Settings, request: FastifyRequest): string | undefined {
  return request.cookies[nameOf(LOGIN_COOKIE, isSecure(settings, request))];
}

export function visitOf(settings: Settings, request: FastifyRequest, reply: FastifyReply): Visit {
  const secure = isSecure(settings, request);
  // Lax, not Strict: a link in an SMS or an e-mail should open signed in.
  const options = { path: '/', httpOnly: true, sameSite: 'lax', secure } as const;
  const setter =
    (name: string): Visit['setLoginCookie'] =>
    (cookie) => {
      if (cookie)
        reply.setCookie(name, cookie.token, { ...options, maxAge: Math.floor(cookie.lifetimeMs / 1000) });
      else reply.clearCookie(name, options);
    };
  return {
    address: request.ip,
    userAgent: request.headers['user-agent'] ?? null,
    setLoginCookie: setter(nameOf(LOGIN_COOKIE, secure)),
    entryToken: request.cookies[nameOf(ENTRY_COOKIE, secure)] ?? null,
    setEntryCookie: setter(nameOf(ENTRY_COOKIE, secure)),
  };
}
