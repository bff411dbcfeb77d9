import type * as z from 'zod';
import { InputError, messageOf } from '../base/errors';
import { decodeText } from './text';
import { printable } from '../base/display-text';

const issuesShown = 3;

export function parseJson<Value>(bytes: Uint8Array, name: string, schema: z.ZodType<Value>): Value {
  let value: unknown;
  try {
    value = JSON.parse(decodeText(bytes));
  } catch (error) {
    throw new InputError(printable(`${name} is not valid JSON: ${messageOf(error)}`));
  }
  const parsed = schema.safeParse(value, {
    error: ({ input }) => (input === undefined ? 'missing' : undefined),
  });
  if (parsed.success) return parsed.data;
  const isNewer = parsed.error.issues.some((issue) => issue.path.join() === 'version');
  const hint = isNewer ? ' It may come from a later version of Tunemap, or from another program.' : '';
  throw new InputError(`${name} cannot be used. ${describeIssues(parsed.error)}${hint}`);
}

/** The first few, a sentence each. */
export function describeIssues({ issues }: z.ZodError): string {
  const sentences = issues.slice(0, issuesShown).map(({ path, message }) => {
    const cause = message.replace(/^Invalid (input|option): |\.$/g, '');
    return `${path.length > 0 ? `"${path.join('.')}"` : 'As a whole'}: ${cause}.`;
  });
  return printable(sentences.join(' ').slice(0, 600));
}

export function formatJson(value: unknown): string {
  return `${JSON.stringify(value, undefined, 2)}\n`;
}
