import { readFileSync, writeFileSync } from 'node:fs';

/** To the compiler a string in a JSON file is any string, so the names are copied into a type. */
export function writeCommandNames(path) {
  const { commands } = JSON.parse(readFileSync('package.json', 'utf8')).contributes;
  const names = commands.map(({ command }) => `\n  | '${command.replace('tunemap.', '')}'`).sort();
  const text = `// Written by \`npm run build\` from package.json.

/** A command of package.json, without \`tunemap.\`. */
export type CommandName =${names.join('')};
`;
  writeFileSync(path, text);
}
