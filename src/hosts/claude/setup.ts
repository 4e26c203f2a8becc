import { StintError } from '../../model/errors.ts';
import { editJson, readJson } from '../../system/json-file.ts';
import { type Machine, tildePath } from '../../system/machine.ts';
import { dropIfEmpty, removeIfEmpty, setOwnHooks } from '../hook-settings.ts';
import { inspectHooks, notSetUp } from '../hook-sources.ts';
import type { Finding, SetupRequest } from '../host.ts';
import { objectOf } from '../payload.ts';
import { ALLOW_RULES, hasHooks, hookGroups } from './hooks.ts';
import { settingsFile } from './places.ts';

function rulesIn(file: string): unknown[] {
  const rules = objectOf(readJson(file).permissions).allow ?? [];
  if (Array.isArray(rules)) return rules;
  throw new StintError(
    `permissions.allow in ${file} is not a list, so it was left as it is.`,
    'Fix it, then try again.',
  );
}

export function setup({ machine, repository, hooks }: SetupRequest): string[] {
  const file = settingsFile(machine, repository);
  const rules = rulesIn(file);
  const wantsHooks = hooks && (!!repository || !hasHooks(machine, 'plugin', undefined));
  const hooked = wantsHooks && setOwnHooks(file, hookGroups(machine, repository ? 'project' : 'user'));
  const missing = ALLOW_RULES.filter((rule) => !rules.includes(rule));
  const allowed = editJson(
    file,
    missing.map((value) => ({ at: ['permissions', 'allow', -1], value })),
  );
  const where = tildePath(machine, file);
  return [hooked && `Added hooks to ${where}`, allowed && `Let agents keep records unasked, in ${where}`].filter(
    (line) => line !== false,
  );
}

export function uninstall(machine: Machine, repository?: string): string[] {
  const file = settingsFile(machine, repository);
  const ours = rulesIn(file).flatMap((rule, i) => (ALLOW_RULES.some((own) => own === rule) ? [i] : []));
  const unhooked = setOwnHooks(file, {});
  const disallowed = editJson(
    file,
    ours.reverse().map((i) => ({ at: ['permissions', 'allow', i], value: undefined })),
  );
  if (disallowed) dropIfEmpty(file, ['permissions', 'allow']);
  if (repository && (unhooked || disallowed)) removeIfEmpty(file);
  const plugin = !repository && hasHooks(machine, 'plugin', undefined);
  return [
    (unhooked || disallowed) && `Removed stint's hooks and permissions from ${tildePath(machine, file)}`,
    plugin && 'The plugin is still installed: `claude plugin uninstall stint` removes it',
  ].filter((line) => line !== false);
}

export function inspect(machine: Machine, repository?: string): Finding[] {
  const findings = [undefined, ...(repository ? [repository] : [])].flatMap((folder): Finding[] => {
    const file = settingsFile(machine, folder);
    if (readJson(file).disableAllHooks)
      return [{ level: 'fault', text: `disableAllHooks is set in ${file}`, hint: 'Remove it.' }];
    return inspectHooks(machine, file, hookGroups(machine, folder ? 'project' : 'user'));
  });
  if (hasHooks(machine, 'plugin', repository)) findings.push({ level: 'ok', text: 'the plugin is enabled' });
  return findings.length > 0 ? findings : [notSetUp('claude')];
}
