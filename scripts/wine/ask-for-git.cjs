// Loaded into Windows' Node: sends its calls of git to git-relay.ts.
const childProcess = process.getBuiltinModule('child_process');
const { randomUUID } = process.getBuiltinModule('crypto');
const { existsSync, readFileSync, renameSync, writeFileSync } = process.getBuiltinModule('fs');
const { setTimeout } = process.getBuiltinModule('timers/promises');
const { promisify } = process.getBuiltinModule('util');

async function git(args) {
  const path = `Z:${process.env.TUNEMAP_GIT_REQUESTS}/${randomUUID()}`;
  writeFileSync(path, JSON.stringify({ args, PATH: process.env.TUNEMAP_GIT_PATH ?? '' }));
  renameSync(path, `${path}.call`);
  while (!existsSync(`${path}.call.answer`)) await setTimeout(5);
  const { code, ...texts } = JSON.parse(readFileSync(`${path}.call.answer`, 'utf8'));
  const output = { stdout: Buffer.from(texts.stdout, 'latin1'), stderr: Buffer.from(texts.stderr, 'latin1') };
  if (code) throw Object.assign(new Error(`git ${args.join(' ')}`), { code, ...output });
  return output;
}

const { execFile } = childProcess;
childProcess.execFile = Object.assign((...args) => execFile(...args), {
  [promisify.custom]: (program, args, options) =>
    program === 'git' ? git(args) : promisify(execFile)(program, args, options),
});
process.getBuiltinModule('module').syncBuiltinESMExports();
