import react from '@vitejs/plugin-react';
import { defineConfig } from 'electron-vite';
import type { Plugin } from 'vite';

/** electron-vite makes addresses relative, which would break a reload on `/contracts/1`. */
const rootedAssets: Plugin = { name: 'hiyori:rooted-assets', enforce: 'post', config: () => ({ base: '/' }) };

const resolve = { tsconfigPaths: true };

// Libraries are bundled, so the package needs no node_modules apart from keytar.
export default defineConfig({
  main: {
    resolve,
    build: { externalizeDeps: false, rolldownOptions: { input: 'src-main/index.ts' } },
  },
  preload: {
    resolve,
    build: {
      externalizeDeps: false,
      // A sandboxed preload cannot be a module.
      rolldownOptions: {
        input: 'src-preload/index.ts',
        output: { format: 'cjs', entryFileNames: 'index.cjs' },
      },
    },
  },
  renderer: {
    root: 'src-renderer',
    resolve,
    plugins: [react(), rootedAssets],
    build: {
      minify: true,
      chunkSizeWarningLimit: 800,
      rolldownOptions: { input: 'src-renderer/index.html' },
    },
  },
});
