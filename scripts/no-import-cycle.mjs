// An ESLint rule. The one in eslint-plugin-import passes over imports of types, and parses every file again.
import { relative } from 'node:path';
import ts from 'typescript';

/** By the compiler's checker, which is a new one whenever a file has changed. */
const graphs = new WeakMap();

/** The files of ours that a file imports. */
function importsOf(file, checker) {
  if (!graphs.has(checker)) graphs.set(checker, new Map());
  const importsByFile = graphs.get(checker);
  if (!importsByFile.has(file)) {
    const imports = file.statements
      .filter(
        (node) => (ts.isImportDeclaration(node) || ts.isExportDeclaration(node)) && node.moduleSpecifier,
      )
      .filter(({ moduleSpecifier }) => moduleSpecifier.text.startsWith('.'))
      .map((node) => ({ node, target: checker.getSymbolAtLocation(node.moduleSpecifier)?.valueDeclaration }))
      .filter(({ target }) => target && ts.isSourceFile(target));
    importsByFile.set(file, imports);
  }
  return importsByFile.get(file);
}

function pathBetween(from, to, checker, seen) {
  if (from === to) return [to];
  if (seen.has(from)) return undefined;
  seen.add(from);
  for (const { target } of importsOf(from, checker)) {
    const rest = pathBetween(target, to, checker, seen);
    if (rest) return [from, ...rest];
  }
  return undefined;
}

export const noImportCycle = {
  meta: { type: 'problem', messages: { cycle: 'This import leads back here: {{path}}.' } },
  create: (context) => ({
    Program(root) {
      const { program, esTreeNodeToTSNodeMap, tsNodeToESTreeNodeMap } = context.sourceCode.parserServices;
      const [file, checker, seen] = [esTreeNodeToTSNodeMap.get(root), program.getTypeChecker(), new Set()];
      for (const { node, target } of importsOf(file, checker)) {
        const cycle = pathBetween(target, file, checker, seen);
        if (!cycle) continue;
        const path = cycle.map(({ fileName }) => relative(context.cwd, fileName)).join(' → ');
        context.report({ node: tsNodeToESTreeNodeMap.get(node), messageId: 'cycle', data: { path } });
      }
    },
  }),
};
