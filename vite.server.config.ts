import { defineConfig } from 'vite';

export default defineConfig({
  resolve: { tsconfigPaths: true },
  build: {
    ssr: 'src-server/cli/main.ts',
    outDir: 'dist/server',
    target: 'node20',
    rolldownOptions: { output: { entryFileNames: 'hiyori.js', chunkFileNames: '[name]-[hash].js' } },
  },
});
