import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vitest/config';

export default defineConfig({
  plugins: [
    { name: 'wgsl', transform: (text, id) => (id.endsWith('.wgsl') ? `export default ${JSON.stringify(text)}` : null) },
  ],
  resolve: { alias: { freeflight: fileURLToPath(new URL('src/index.ts', import.meta.url)) } },
  test: { include: ['test/**/*.test.ts'], globalSetup: 'test/setup.js', testTimeout: 180_000, hookTimeout: 300_000 },
});
