// Browser tests use the machine's Chromium. Without one, this installs Playwright's, or failing that Debian's.
import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { chromium } from 'playwright';
import { findChromium } from './find-chromium.js';

const succeeds = (command) => spawnSync(command, { shell: true, stdio: 'inherit' }).status === 0;

const ready =
  findChromium() !== undefined ||
  existsSync(chromium.executablePath()) ||
  succeeds('npx playwright install chromium') ||
  (process.getuid?.() === 0 &&
    succeeds('apt-get update && DEBIAN_FRONTEND=noninteractive apt-get install -y chromium fonts-noto-cjk'));

if (!ready) {
  console.error('No Chromium was found or could be installed. Install one, or set CHROMIUM_PATH.');
  process.exit(1);
}
