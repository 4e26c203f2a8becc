// Claude Code, Codex and Gemini CLI list hooks in one shape: {hooks: {Event: [{matcher, hooks: [{command}]}]}}.
import { lstatSync, rmdirSync, rmSync } from 'node:fs';
import { dirname } from 'node:path';
import { StintError } from '../model/errors.ts';
import { namesIn, readText } from '../system/files.ts';
import { editJson, isObject, type Json, type JsonEdit, readJson } from '../system/json-file.ts';
import { objectOf, objectsOf, textOf } from './payload.ts';

export type HookGroups = Record<string, { matcher?: string; hooks: Json[] }[]>;

export const isOurs = (hook: unknown): boolean => /\bstint['"]? hook \w/.test(textOf(objectOf(hook).command));

/** stint's own hooks in a host's settings, by event. */
export function ownHooks(settings: Json): HookGroups {
  const events = Object.entries(objectOf(settings.hooks)).map(([event, groups]) => [
    event,
    objectsOf(groups)
      .map((group) => ({ ...group, hooks: objectsOf(group.hooks).filter(isOurs) }))
      .filter((group) => group.hooks.length > 0),
  ]);
  return Object.fromEntries(events.filter(([, groups]) => groups?.length));
}

function removals(event: string, groups: unknown[]): JsonEdit[] {
  return groups
    .flatMap((group, g): JsonEdit[] => {
      const hooks = objectsOf(objectOf(group).hooks);
      if (hooks.length > 0 && hooks.every(isOurs)) return [{ at: ['hooks', event, g], value: undefined }];
      return hooks.flatMap((hook, h) =>
        isOurs(hook) ? [{ at: ['hooks', event, g, 'hooks', h], value: undefined }] : [],
      );
    })
    .reverse();
}

/** Makes stint's hooks in a settings file exactly `wanted`, and leaves every other tool's. True when it changed. */
export function setOwnHooks(file: string, wanted: HookGroups): boolean {
  const settings = readJson(file);
  const present = ownHooks(settings);
  const edits = Object.keys({ ...present, ...wanted }).flatMap((event): JsonEdit[] => {
    if (JSON.stringify(present[event]) === JSON.stringify(wanted[event])) return [];
    const groups = objectOf(settings.hooks)[event] ?? [];
    if (!Array.isArray(groups) || !isObject(settings.hooks ?? {})) {
      throw new StintError(
        `The hooks in ${file} are not in the host's format, so it was left as it is.`,
        'Fix it, then try again.',
      );
    }
    return [...removals(event, groups), ...(wanted[event] ?? []).map((value) => ({ at: ['hooks', event, -1], value }))];
  });
  if (!editJson(file, edits)) return false;
  for (const event of Object.keys(present)) dropIfEmpty(file, ['hooks', event]);
  return true;
}

/** Removes a list or object that stint's leaving emptied, and then those around it. */
export function dropIfEmpty(file: string, at: string[]): void {
  const value = at.reduce<unknown>((parent, key) => objectOf(parent)[key], readJson(file));
  if (at.length === 0 || !value || Object.keys(value).length > 0) return;
  editJson(file, [{ at, value: undefined }]);
  dropIfEmpty(file, at.slice(0, -1));
}

/** Removes a repository's settings file that stint's leaving emptied, and its folder, so that git shows neither. */
export function removeIfEmpty(file: string): void {
  const text = readText(file)?.replace(/\s/g, '');
  if ((text !== '' && text !== '{}') || lstatSync(file).isSymbolicLink()) return;
  rmSync(file);
  if (namesIn(dirname(file)).length === 0 && lstatSync(dirname(file)).isDirectory()) rmdirSync(dirname(file));
}
