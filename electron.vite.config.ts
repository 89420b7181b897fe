import react from '@vitejs/plugin-react';
import { defineConfig } from 'electron-vite';

export default defineConfig({
  main: {
    build: {
      rolldownOptions: { input: { cli: 'src/main/cli/index.ts', index: 'src/main/desktop/index.ts' } },
    },
  },
  preload: {
    build: {
      externalizeDeps: false,
      // A sandboxed window cannot load an ES module as its preload.
      rolldownOptions: { input: { index: 'src/main/desktop/preload.ts' }, output: { format: 'cjs' } },
    },
  },
  renderer: {
    plugins: [react()],
    build: {
      minify: true,
      // The content security policy allows no data: address.
      assetsInlineLimit: 0,
      // The page comes from the disk, not over a network.
      chunkSizeWarningLimit: 1000,
    },
  },
});
