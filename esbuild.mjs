import { rmSync } from 'node:fs';
import { build } from 'esbuild';
import { compileKernels } from './scripts/compile-kernels.mjs';
import { copyOnnxRuntime } from './scripts/copy-onnx-runtime.mjs';
import { importGlob } from './scripts/import-glob.mjs';
import { writeCommandNames } from './scripts/write-command-names.mjs';
import { writeNotices } from './scripts/write-notices.mjs';

await compileKernels();
writeCommandNames('src/protocol/command-names.ts');
rmSync('dist', { recursive: true, force: true });

const common = {
  bundle: true,
  outdir: 'dist',
  minifyWhitespace: true,
  minifySyntax: true,
  metafile: true,
  plugins: [importGlob],
  logLevel: 'warning',
};

const results = await Promise.all([
  // Split, so that a command or a worker loads only the analysis that it runs.
  build({
    ...common,
    entryPoints: { cli: 'src/cli/main.ts', worker: 'src/runtime/worker.ts' },
    platform: 'node',
    target: 'node20',
    format: 'esm',
    splitting: true,
    loader: { '.wasm': 'binary', '.ttf': 'binary' },
    define: { __filename: 'import.meta.filename' },
    banner: {
      js: "import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);",
    },
  }),
  build({
    ...common,
    entryPoints: { extension: 'src/extension/main.ts' },
    platform: 'node',
    target: 'node22',
    outExtension: { '.js': '.cjs' },
    external: ['vscode'],
  }),
  build({
    ...common,
    entryPoints: ['src/webview/main.tsx'],
    outdir: 'dist/webview',
    target: 'chrome134',
    loader: { '.ttf': 'file' },
  }),
]);
copyOnnxRuntime('dist');
writeNotices(
  'dist/THIRD-PARTY.txt',
  results.map(({ metafile }) => metafile),
);
