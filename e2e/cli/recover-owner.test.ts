import { URI } from 'otpauth';
import { expect, it, onTestFinished } from 'vitest';
import { getAuthUser, logIn } from '@shared/api/office/access';
import { beginTotp, confirmTotp } from '@shared/api/office/account-security';
import { actionLog } from '@shared/api/office/action-log';
import { clientOf } from '../../src-server/testing/client';
import { describeOnServer } from '../../src-server/testing/databases';
import { hiyori, startHiyori } from '../support/hiyori';
import { newOffice, ownerAt, refusalOf } from './office';

// On a server, so that the command can run while the office is served.
describeOnServer('recover-owner', (kind) => {
  it('lets the owner back in, keeps TOTP unless told otherwise, and is logged', async () => {
    const office = await newOffice(kind);
    const server = await startHiyori('serve', office);
    onTestFinished(() => server.stop());
    const owner = await ownerAt(server.url);
    const { uri } = (await owner.call(beginTotp, { password: office.HIYORI_ADMIN_PASSWORD })).data;
    await owner.call(confirmTotp, { code: URI.parse(uri).generate() });

    const password = 'quite-another-one';
    const env = { ...office, HIYORI_ADMIN_PASSWORD: password };
    const again = clientOf(server.url);
    const signIn = () => again.send(logIn, { type: 'company', login: 'owner@example.test', password });
    expect(await refusalOf(['recover-owner'], { ...env, HIYORI_ADMIN_PASSWORD: 'short' })).toContain(
      '10文字',
    );

    expect(await hiyori(['recover-owner'], env)).toContain('owner@example.test');
    expect((await owner.send(getAuthUser)).status).toBe(401);
    expect(Object.keys((await signIn()).body.errors)).toEqual(['code']);

    await hiyori(['recover-owner', '--reset-totp'], env);
    expect((await signIn()).status).toBe(200);
    expect((await again.call(actionLog.page, { q: '復旧' })).data).toHaveLength(2);
  });
});
