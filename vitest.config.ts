import { defineConfig } from 'vitest/config';

export default defineConfig({
  resolve: { tsconfigPaths: true },
  test: {
    include: ['src-*/**/*.test.ts', 'e2e/cli/**/*.test.ts'],
    globalSetup: ['src-server/testing/global-setup.ts'],
    maxWorkers: 2,
    // Loading the server afresh for each file would take longer than most files' tests.
    isolate: false,
    // Optimising the embedded database's code takes more time than a test's short life gives back.
    execArgv: ['--no-wasm-tier-up', '--no-wasm-dynamic-tiering', '--wasm-lazy-validation'],
    // A run of one area would spend a quarter of its time transforming files that have not changed.
    experimental: { fsModuleCache: true },
    restoreMocks: true,
    // Generous on purpose: these only catch a hang. Speed is measured in bench/.
    testTimeout: 180_000,
    hookTimeout: 180_000,
  },
});
