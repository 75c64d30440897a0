/** The server sets it, and the desktop app keeps it in the keychain. */
export const LOGIN_COOKIE = 'hiyori_session';

/** Over HTTPS a cookie takes a prefix, under which a browser lets no other host or plain HTTP set it. */
export const hostOnly = (name: string): string => `__Host-${name}`;
