import { expect, it } from 'vitest';
import { logIn } from '@shared/api/office/access';
import { changePassword } from '@shared/api/office/account-security';
import { Role } from '@shared/enums/roles';
import { addCompany, PASSWORD } from '@server/testing/test-company';
import { useTestServer } from '@server/testing/test-server';

const server = useTestServer();

it('refuses passwords that are guessed early, and takes any other', async () => {
  const { credentials } = await (
    await addCompany(server)
  ).addAccount(Role.CompanyGu, { login: 'kobayashi.y@example.test' });
  const clerk = server.visitor();
  await clerk.call(logIn, credentials);
  const change = (new_password) => clerk.send(changePassword, { password: PASSWORD, new_password });
  for (const weak of [
    '1234567890',
    'ＰＡＳＳＷＯＲＤ１２３',
    'Hiyori2026!',
    'abababababab',
    'kobayashi.y01',
  ]) {
    expect((await change(weak)).body.errors).toEqual({
      new_password: [expect.stringContaining('推測されやすい')],
    });
  }
  expect((await change('あさのさんぽとみかん')).status).toBe(200);
});
