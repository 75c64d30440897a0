import { chmodSync, chownSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'playwright/test';

export const MOZC_PROGRAMS = ['fcitx5', 'fcitx5-remote', '/usr/lib/mozc/mozc_server'];

const NOBODY = 65534;
const PROFILE = `[Groups/0]
Name=Default
Default Layout=us
DefaultIM=mozc
[Groups/0/Items/0]
Name=keyboard-us
[Groups/0/Items/1]
Name=mozc
[GroupOrder]
0=Default
`;

/** Starts a Japanese IME, switched off, for the programs that the session starts after it. */
export async function startMozc(session) {
  const home = join(session.home, 'ime');
  const folders = [home, join(home, '.config'), join(home, '.config/fcitx5')];
  mkdirSync(folders.at(-1), { recursive: true });
  writeFileSync(join(folders.at(-1), 'profile'), PROFILE);
  // Mozc does not run as root.
  const user = process.getuid() === 0 ? { uid: NOBODY, gid: NOBODY } : {};
  if (user.uid) {
    chmodSync(session.home, 0o711);
    for (const folder of folders) chownSync(folder, NOBODY, NOBODY);
  }
  session.start('fcitx5', { ...user, env: { ...session.env, HOME: home, XDG_RUNTIME_DIR: home } });
  await session.untilOnBus('org.fcitx.Fcitx5');
  session.env.GTK_IM_MODULE = 'fcitx';

  const current = async () => (await session.run('fcitx5-remote', '-n')).trim();
  return {
    current,
    /** A field must have the focus. */
    async switchOn() {
      await expect.poll(() => session.run('fcitx5-remote', '-o').then(current)).toBe('mozc');
    },
  };
}
