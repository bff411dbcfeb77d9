import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

const call =
  /import\.meta\.glob(?:<\w+>)?\('\.\/\*\/index\.\*', \{\s*eager: true,\s*import: '(\w+)',?\s*\}\)/;

/**
 * An esbuild plugin for the one form of Vite's `import.meta.glob` that we use: an index.ts gathers an export from
 * the index files of the folders beside it, so that a new folder needs no entry in a list.
 */
export const importGlob = {
  name: 'import-glob',
  setup(build) {
    build.onLoad({ filter: /[\\/](commands|features)[\\/]index\.ts$/ }, ({ path }) => {
      const source = readFileSync(path, 'utf8');
      const name = call.exec(source)?.[1];
      if (name === undefined) return undefined;
      const paths = readdirSync(dirname(path))
        .sort()
        .flatMap((folder) => [`./${folder}/index.ts`, `./${folder}/index.tsx`])
        .filter((index) => existsSync(join(dirname(path), index)));
      const imports = paths.map((index, at) => `import { ${name} as found${at} } from '${index}';`);
      const found = `{ ${paths.map((index, at) => `'${index}': found${at}`).join(', ')} }`;
      return { contents: imports.join('') + source.replace(call, found), loader: 'ts' };
    });
  },
};
