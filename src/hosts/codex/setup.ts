import { writeIfChanged } from '../../system/files.ts';
import type { Json } from '../../system/json-file.ts';
import { type Machine, tildePath } from '../../system/machine.ts';
import { removeIfEmpty, setOwnHooks } from '../hook-settings.ts';
import { inspectHooks, notSetUp } from '../hook-sources.ts';
import type { Finding, SetupRequest } from '../host.ts';
import { mcpCommand, PLACE_VARIABLES } from '../mcp-entry.ts';
import { objectOf } from '../payload.ts';
import { HOW_TO_APPROVE, hookGroups, hooksAreOff, skippedEvents } from './hooks.ts';
import { configFile, hooksFile } from './places.ts';
import { readToml, withServer } from './toml.ts';

/** Codex hands a server only the variables that its entry names. */
export const serverEntry = (machine: Machine, repository?: string): Json => ({
  ...mcpCommand(machine, repository),
  env_vars: PLACE_VARIABLES,
});

export const serverIn = (config: Json): unknown => objectOf(config.mcp_servers).stint;

/** An entry that the user wrote or added to is theirs, and stays. */
function withOwnServer(machine: Machine, repository?: string): string | undefined {
  const file = configFile(machine, repository);
  return serverIn(readToml(file)) ? undefined : withServer(file, 'stint', serverEntry(machine, repository));
}

const save = (file: string, text: string | undefined): boolean => text !== undefined && writeIfChanged(file, text);

export function setup({ machine, repository, hooks }: SetupRequest): string[] {
  const file = hooksFile(machine, repository);
  // The settings are worked out first and saved last, so that neither file changes when one is refused.
  const approvals = readToml(configFile(machine));
  const config = withOwnServer(machine, repository);
  const hooked = hooks && setOwnHooks(file, hookGroups(machine, repository ? 'project' : 'user'));
  const served = save(configFile(machine, repository), config);
  const waiting = hooks && skippedEvents(approvals, file).length > 0;
  return [
    hooked && `Added hooks to ${tildePath(machine, file)}`,
    served && `Added the MCP server to ${tildePath(machine, configFile(machine, repository))}`,
    waiting && `One step is yours: it skips hooks that you have not approved. ${HOW_TO_APPROVE}`,
  ].filter((line) => line !== false);
}

export function uninstall(machine: Machine, repository?: string): string[] {
  const [file, config] = [hooksFile(machine, repository), configFile(machine, repository)];
  const text = withServer(config, 'stint', undefined);
  const [unhooked, unserved] = [setOwnHooks(file, {}), save(config, text)];
  if (repository && unhooked) removeIfEmpty(file);
  if (repository && unserved) removeIfEmpty(config);
  return [
    unhooked && `Removed stint's hooks from ${tildePath(machine, file)}`,
    unserved && `Removed the MCP server from ${tildePath(machine, config)}`,
  ].filter((line) => line !== false);
}

function inspectPlace(machine: Machine, repository?: string): Finding[] {
  const file = hooksFile(machine, repository);
  const findings = inspectHooks(machine, file, hookGroups(machine, repository ? 'project' : 'user'));
  if (findings.length === 0) return [];
  const config = readToml(configFile(machine));
  const skipped = skippedEvents(config, file);
  if (hooksAreOff(config))
    findings.push({ level: 'fault', text: `features.hooks is false in ${configFile(machine)}`, hint: 'Remove it.' });
  if (skipped.length > 0) {
    const text = `it skips these hooks in ${tildePath(machine, file)}, which are not approved: ${skipped.join(', ')}`;
    findings.push({ level: 'fault', text, hint: HOW_TO_APPROVE });
  }
  if (!serverIn(readToml(configFile(machine, repository)))) {
    const text = 'the MCP server is missing, so an agent in the sandbox can keep no records';
    findings.push({
      level: 'fault',
      text,
      fix: () => void save(configFile(machine, repository), withOwnServer(machine, repository)),
    });
  }
  return findings;
}

export function inspect(machine: Machine, repository?: string): Finding[] {
  const own = inspectPlace(machine);
  const findings = own.length === 0 && repository ? inspectPlace(machine, repository) : own;
  return findings.length > 0 ? findings : [notSetUp('codex')];
}
