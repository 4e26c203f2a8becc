// The shape of a tool. Every byte of its listing is sent with each of the model's requests, so it says little.
import type { Tool as Listing } from '@modelcontextprotocol/sdk/types.js';
import * as v from 'valibot';
import type { Context } from '../actions/context.ts';
import { UsageError } from '../model/errors.ts';
import { clip } from '../model/text.ts';
import type { Json } from '../system/json-file.ts';

export interface Tool {
  listing: Listing;
  call(ctx: Context, args: Json): string | Promise<string>;
}

interface ToolSpec<Entries extends v.ObjectEntries> {
  name: string;
  description: string;
  readOnly?: true;
  input: Entries;
  run(ctx: Context, args: v.InferOutput<v.ObjectSchema<Entries, undefined>>): string | Promise<string>;
}

export const text = v.optional(v.string());
export const texts = v.optional(v.array(v.string()));
export const flag = v.optional(v.boolean());
export const offset = v.optional(v.pipe(v.number(), v.integer(), v.minValue(0)), 0);
export const oneOf = <const T extends readonly string[]>(options: T) => v.optional(v.picklist(options));

/** What is read of a valibot schema to describe it. */
interface Shape {
  type: string;
  wrapped?: Shape;
  item?: Shape;
  options?: readonly unknown[];
  entries?: Record<string, Shape>;
}

function objectSchema(entries: Record<string, Shape>): Listing['inputSchema'] {
  const required = Object.keys(entries).filter((name) => !entries[name]?.wrapped);
  const properties = Object.fromEntries(Object.entries(entries).map(([name, shape]) => [name, jsonSchema(shape)]));
  return { type: 'object', properties, ...(required.length > 0 && { required }) };
}

function jsonSchema({ type, wrapped, item, options, entries }: Shape): object {
  if (wrapped) return jsonSchema(wrapped);
  // The one union is of texts and numbers, and not every model's API takes a list of types.
  if (type === 'union') return { type: 'string' };
  if (entries) return objectSchema(entries);
  return options ? { type: 'string', enum: options } : { type, items: item && jsonSchema(item) };
}

function describe(issue: v.BaseIssue<unknown>): string {
  const name = clip(v.getDotPath(issue) ?? '', 60);
  if (issue.expected === 'never') return `There is no argument "${name}".`;
  return issue.input === undefined ? `"${name}" is missing or empty.` : `"${name}": ${clip(issue.message, 200)}.`;
}

/** Some models fill in every argument, with one of these for what they mean to leave out. It must erase nothing. */
const isBlank = (value: unknown): boolean =>
  value === null || value === '' || (Array.isArray(value) && value.every(isBlank));

export function tool<Entries extends v.ObjectEntries>(spec: ToolSpec<Entries>): Tool {
  const { name, description, readOnly, input, run } = spec;
  // Strict, or a misspelt `task` would send the write to the session's task instead.
  const schema = v.strictObject(input);
  // Codex refuses a tool that does not deny both of these.
  const annotations = { readOnlyHint: readOnly, destructiveHint: false, openWorldHint: false };
  return {
    listing: { name, description, inputSchema: objectSchema(input), annotations },
    call(ctx, args) {
      const given = Object.fromEntries(Object.entries(args).filter(([, value]) => !isBlank(value)));
      const { success, output, issues } = v.safeParse(schema, given);
      if (success) return run(ctx, output);
      throw new UsageError(
        issues.slice(0, 3).map(describe).join(' '),
        `Nothing was changed. Call ${name} again; it takes ${Object.keys(input).join(', ')}.`,
      );
    },
  };
}
