// One run of the app on the real keytar, in a process of its own. Prints what it found.
import { openKeychain } from '../keychain';
import { launch } from './test-desktop';

const { folder, server, credentials, logOut } = JSON.parse(process.argv[2]);
const keychain = openKeychain('Hiyori test');
const app = await launch(folder, { keychain });
const status = async () => (await app.request('/api/auth-user')).status;

await app.call('changeServer', server);
const atStart = { ...(await app.call('getState')), status: await status() };
if (credentials) {
  await app.post('/api/login', credentials);
  await app.call('rememberLoginType', credentials.type);
}
if (logOut) await app.post('/api/logout');
const kept = await keychain.read('cookie');
console.log(JSON.stringify({ atStart, kept, status: await status() }));
