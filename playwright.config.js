import { defineConfig } from 'playwright/test';
import { findChromium } from './scripts/find-chromium.js';

export default defineConfig({
  testDir: 'e2e',
  testMatch: '**/*.spec.ts',
  globalSetup: './e2e/support/global-setup.ts',
  build: { external: ['**/dist/**'] },
  workers: 2,
  forbidOnly: Boolean(process.env.CI),
  reporter: 'list',
  // Generous on purpose: these only catch a hang.
  timeout: 180_000,
  expect: { timeout: 20_000 },
  use: {
    viewport: { width: 1440, height: 900 },
    locale: 'ja-JP',
    // Far from Japan, so that a date which depends on the browser's zone shows up wrong.
    timezoneId: 'America/Los_Angeles',
    reducedMotion: 'reduce',
    actionTimeout: 20_000,
    screenshot: 'only-on-failure',
    launchOptions: { executablePath: findChromium(), args: ['--disable-quic', '--disable-gpu'] },
  },
});
