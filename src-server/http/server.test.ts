import { beforeAll, expect, it } from 'vitest';
import { getAuthUser, logIn } from '@shared/api/office/access';
import { getSecurity } from '@shared/api/office/account-security';
import { getEnums, getThresholdDay, updateIssuer } from '@shared/api/office/company';
import { Role } from '@shared/enums/roles';
import { addCompany } from '../testing/test-company';
import { useTestServer } from '../testing/test-server';
import { useCases } from '../use-cases';

const ENUM_KINDS = `exclusionReasonType genderType gender2Type paymentType userPaymentType
  paymentTypeForContractEdit paymentTypeForBillTypeUser paymentTypeForRelationshipCompany paymentTypeForDirect
  prefecture priceType processStatus relationship role searchSignType searchUsageItem searchUserItem
  searchCustomerUserItem serviceEndReasonType serviceCustomerEndReasonType serviceUserEndReasonType
  systemStatus billType isNeedType customerType collateStatus affairType canChatType infoSharingType
  userRelationship billRecipientType canQrEntryFlg`.split(/\s+/);

const server = useTestServer();
let company;
let admin;
beforeAll(async () => {
  company = await addCompany(server);
  admin = await company.signIn(Role.CompanySu);
});
const outcome = ({ status, body }) => [status, body];

it('needs X-Requested-With on a write made with the cookie, but not on a read', async () => {
  const without = { 'x-requested-with': '' };
  expect(outcome(await admin.send(updateIssuer, { due_day: 20 }, without))).toEqual([
    403,
    { message: expect.stringContaining('X-Requested-With') },
  ]);
  expect((await admin.send(getAuthUser, {}, without)).status).toBe(200);
});

it('answers 401 without a login and 403 to the wrong role', async () => {
  expect(outcome(await server.visitor().send(getAuthUser))).toEqual([
    401,
    { message: 'ログインしてください。' },
  ]);
  const clerk = await company.signIn(Role.CompanyGu);
  expect(outcome(await clerk.send(updateIssuer))).toEqual([
    403,
    { message: 'この操作を行う権限がありません。' },
  ]);
});

it('answers one 404 for missing, not yours, nonsense and no such call', async () => {
  const expected = [404, { message: '該当するデータが見つかりません。' }];
  for (const companyId of [999_999, (await addCompany(server)).id, 'abc']) {
    expect(outcome(await admin.send(getThresholdDay, { companyId }))).toEqual(expected);
  }
  expect(outcome(await admin.send({ ...getAuthUser, path: '/api/nothing' }))).toEqual(expected);
});

it('answers 422 with every bad field', async () => {
  expect(outcome(await admin.send(updateIssuer, { name: '', due_day: 32 }))).toEqual([
    422,
    {
      message: '入力内容を確認してください。',
      errors: { name: ['入力してください'], due_day: ['31以下で入力してください'] },
    },
  ]);
});

it.each([
  ['application/json', '{"type":', 400],
  ['application/json', '[]', 400],
  ['text/plain', '{}', 415],
])('refuses the %s body %s in Japanese', async (type, body, status) => {
  const response = await server
    .visitor()
    .request(logIn.path, { method: 'POST', headers: { 'content-type': type }, body });
  expect([response.status, await response.json()]).toEqual([
    status,
    { message: expect.stringMatching(/。$/) },
  ]);
});

it('ignores X-Forwarded-For when no proxy is trusted', async () => {
  const client = server.visitor();
  await client.call(logIn, (await company.addAccount(Role.CompanyGu)).credentials, {
    'x-forwarded-for': '192.0.2.1',
  });
  expect((await client.data(getSecurity)).logins[0].address).toBe('127.0.0.1');
});

it('describes every endpoint in OpenAPI, each under a name of its own', async () => {
  const { paths } = await (await server.visitor().request('/api/openapi.json')).json();
  for (const { name, method, path } of useCases.map(({ endpoint }) => endpoint)) {
    expect(paths[path.replace(/:(\w+)/g, '{$1}')][method.toLowerCase()].operationId).toBe(name);
  }
  expect(new Set(useCases.map(({ endpoint }) => endpoint.name)).size).toBe(useCases.length);
  expect(paths['/api/login'].post.requestBody.content['application/json'].schema.required).toEqual([
    'type',
    'login',
    'password',
  ]);
});

it('publishes every enumeration with values, labels and names', async () => {
  const enums = await server.visitor().call(getEnums);
  for (const kind of ENUM_KINDS)
    expect(Object.keys(enums[kind][0]), kind).toEqual(['value', 'label', 'name']);
  expect(enums.prefecture).toHaveLength(47);
  expect(enums.userPaymentType.map(({ value }) => value)).toEqual([1, 2, 3, 4, 5]);
});
