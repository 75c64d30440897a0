/** The server sets it, and the desktop app keeps it in the keychain. */
export const LOGIN_COOKIE = 'hiyori_session';
