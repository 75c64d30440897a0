import { expect, it } from 'vitest';
import { readSettings } from './settings';

it('sends no mail and trusts no proxy unless told to', () => {
  expect(readSettings({ SMTP_URL: '' })).toMatchObject({ mail: null, trustedProxies: [] });
});

it('reads mail and proxy settings', () => {
  const [url, from] = ['smtps://user:secret@mail.example.test', 'ひより <info@example.test>'];
  expect(
    readSettings({ SMTP_URL: url, MAIL_FROM: from, HIYORI_TRUSTED_PROXIES: '::1, 10.0.0.0/8' }),
  ).toMatchObject({
    mail: { url, from },
    trustedProxies: ['::1', '10.0.0.0/8'],
  });
});

it.each([
  ['SMTP_URL', { SMTP_URL: 'mail.example.test:587' }],
  ['DATABASE_URL', { DATABASE_URL: 'postgres://hiyori:se#cret@localhost/hiyori' }],
  ['HIYORI_PUBLIC_URL', { HIYORI_PUBLIC_URL: 'https://example.test/hiyori' }],
  ['MAIL_FROM', { SMTP_URL: 'smtp://mail.example.test' }],
  ['MAIL_FROM', { MAIL_FROM: 'ひより' }],
  ...['true', '1', '0.0.0.0/0', '10.0.0.0/33'].map((value) => [
    'HIYORI_TRUSTED_PROXIES',
    { HIYORI_TRUSTED_PROXIES: value },
  ]),
])('names %s when given %j', (name, variables) => {
  expect(() => readSettings(variables)).toThrow(`環境変数 ${name}`);
});
