import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { StintError } from '../../model/errors.ts';
import { statOf, writeIfChanged } from '../../system/files.ts';
import { editJson, isObject, readJson } from '../../system/json-file.ts';
import { type Machine, tildePath } from '../../system/machine.ts';
import { dropIfEmpty, removeIfEmpty, setOwnHooks } from '../hook-settings.ts';
import { inspectHooks, notSetUp } from '../hook-sources.ts';
import type { Finding, SetupRequest } from '../host.ts';
import { mcpCommand } from '../mcp-entry.ts';
import { objectOf } from '../payload.ts';
import { hasHooks, hookGroups } from './hooks.ts';
import { policiesDir, settingsFile } from './places.ts';
import { policyText } from './policy.ts';

const SERVER = ['mcpServers', 'stint'];

const policyFile = (machine: Machine): string => join(policiesDir(machine), 'stint.toml');

const hasServer = (file: string): boolean => !!objectOf(readJson(file).mcpServers).stint;

function checkServers(file: string): void {
  if (!isObject(readJson(file).mcpServers ?? {}))
    throw new StintError(
      `mcpServers in ${file} is not in the host's format, so it was left as it is.`,
      'Fix it, then try again.',
    );
}

/** An entry that is there already stays. */
function addServer(machine: Machine, repository?: string): boolean {
  const file = settingsFile(machine, repository);
  // Without `trust`, a headless run is not offered the tools. They keep records and nothing else.
  const entry = { ...mcpCommand(machine, repository), trust: true };
  return !hasServer(file) && editJson(file, [{ at: SERVER, value: entry }]);
}

export function setup({ machine, repository, hooks }: SetupRequest): string[] {
  const file = settingsFile(machine, repository);
  const where = tildePath(machine, file);
  checkServers(file);
  const hooked = hooks && setOwnHooks(file, hookGroups(machine, repository ? 'project' : 'user'));
  const served = addServer(machine, repository);
  const allowed = !repository && writeIfChanged(policyFile(machine), policyText());
  return [
    hooked && `Added hooks to ${where}`,
    served && `Added the MCP server to ${where}`,
    allowed && `Let agents keep records unasked, in ${tildePath(machine, policyFile(machine))}`,
  ].filter((line) => line !== false);
}

export function uninstall(machine: Machine, repository?: string): string[] {
  const file = settingsFile(machine, repository);
  const unhooked = setOwnHooks(file, {});
  const unserved = hasServer(file) && editJson(file, [{ at: SERVER, value: undefined }]);
  if (unserved) dropIfEmpty(file, ['mcpServers']);
  if (repository && (unhooked || unserved)) removeIfEmpty(file);
  const disallowed = !repository && !!statOf(policyFile(machine));
  if (disallowed) rmSync(policyFile(machine));
  return [
    (unhooked || unserved) && `Removed stint's hooks and MCP server from ${tildePath(machine, file)}`,
    disallowed && `Removed ${tildePath(machine, policyFile(machine))}`,
  ].filter((line) => line !== false);
}

export function inspect(machine: Machine, repository?: string): Finding[] {
  const findings = [undefined, ...(repository ? [repository] : [])].flatMap((folder): Finding[] => {
    const file = settingsFile(machine, folder);
    if (objectOf(readJson(file).hooksConfig).enabled === false)
      return [{ level: 'fault', text: `hooksConfig.enabled is false in ${file}`, hint: 'Remove it.' }];
    if (!folder && hasHooks(machine, 'launch')) return [];
    const hooks = inspectHooks(machine, file, hookGroups(machine, folder ? 'project' : 'user'));
    if (hooks.length === 0 || hasServer(file)) return hooks;
    const text = `the MCP server is missing from ${tildePath(machine, file)}, so agents keep records through the shell`;
    const fix = () => {
      checkServers(file);
      addServer(machine, folder);
    };
    return [...hooks, { level: 'note', text, fix }];
  });
  return findings.length > 0 ? findings : [notSetUp('gemini')];
}
