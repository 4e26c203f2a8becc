import { mkdirSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { discardIndex } from '../../desk/index/database.ts';
import type { Host } from '../../hosts/host.ts';
import { isInstalled, loadHost, loadHosts } from '../../hosts/registry.ts';
import { installSkill, removeSkill } from '../../hosts/skill-files.ts';
import { explain, StintError } from '../../model/errors.ts';
import { unique } from '../../model/text.ts';
import { namesIn, statOf } from '../../system/files.ts';
import { install, launcherPath, writeLauncher } from '../../system/install.ts';
import { type Machine, tildePath } from '../../system/machine.ts';
import { resolveSetting } from '../../system/settings.ts';
import { type Context, requireRepo } from '../context.ts';
import { ensureProject } from '../current-project.ts';
import { demoDir } from './demo.ts';

/** Folders that a sync client keeps, as `~/…`. */
export function cloudFolders(machine: Machine): string[] {
  const within = (dir: string, pattern: RegExp) =>
    namesIn(dir)
      .filter((name) => pattern.test(name))
      .map((name) => join(dir, name));
  return [
    ...within(machine.home, /^(Dropbox|OneDrive|Google ?Drive|Nextcloud|iCloud ?Drive|Sync$)/i),
    ...within(join(machine.home, 'Library/CloudStorage'), /^[^.]/),
    ...within(join(machine.home, 'Library/Mobile Documents'), /^com~apple~CloudDocs$/),
  ]
    .filter((dir) => statOf(dir)?.isDirectory())
    .map((dir) => tildePath(machine, dir));
}

export const isDeskChosen = ({ machine, desk }: Context): boolean =>
  resolveSetting(machine, 'desk').source !== 'default' || !!statOf(desk.root);

/** Those named, or else those that are installed. */
export async function hostsToSetUp({ machine }: Context, names: string[]): Promise<Host[]> {
  if (names.length > 0) return Promise.all(unique(names).map(loadHost));
  return (await loadHosts()).filter((host) => isInstalled(machine, host));
}

export interface SetUpOptions {
  repository?: string;
  hooks: boolean;
  /** Whether to register the current repository as a project. */
  register: boolean;
  /** Whether to add the status line where the user has none. */
  statusLine: boolean;
}

/** One host's trouble stops no other. It is thrown at the end, once the user has heard what did change. */
function changeHosts(ctx: Context, hosts: Host[], change: (host: Host) => string[]): string[] {
  const faults: StintError[] = [];
  const changes = hosts.flatMap((host) => {
    try {
      return change(host).map((line) => `${host.label}: ${line}`);
    } catch (error) {
      faults.push(explain(error));
      return [];
    }
  });
  if (faults.length === 0) return changes;
  for (const line of changes) ctx.notice(line);
  throw new StintError(faults.map(({ message }) => message).join('\n'), faults[0]?.hint);
}

/** Says what it changed, a line each. */
export function setUp(ctx: Context, hosts: Host[], options: SetUpOptions): string[] {
  const { repository, hooks, register, statusLine } = options;
  const { machine, desk } = ctx;
  writeLauncher(machine);
  const changes = changeHosts(ctx, hosts, (host) => {
    const lines = host.setup({ machine, repository, hooks });
    if (statusLine && host.statusLine?.isFree(machine)) lines.push(host.statusLine.add(machine));
    const dir = host.skillsDir(machine, repository);
    const skill = installSkill(dir, 'stint', join(install().root, 'skills/stint/SKILL.md'));
    return [...lines, ...(skill ? [`Installed the stint skill in ${tildePath(machine, dir)}`] : [])];
  });
  if (mkdirSync(desk.root, { recursive: true })) changes.push(`Made the desk: ${tildePath(machine, desk.root)}`);
  if (register) ensureProject(ctx);
  return changes;
}

/** One whose settings cannot be read may be. */
function isSetUp({ machine }: Context, host: Host, repository?: string): boolean {
  try {
    return host.inspect(machine, repository).some(({ level }) => level !== 'note');
  } catch {
    return true;
  }
}

/** Undoes `setup`. The desk, the settings and the worktrees stay. */
export async function uninstall(ctx: Context, names: string[], onlyHere: boolean): Promise<string[]> {
  const { machine } = ctx;
  const hosts = names.length > 0 ? await Promise.all(names.map(loadHost)) : await loadHosts();
  // A repository's own settings may be the team's, so they change only on request.
  const repository = onlyHere ? requireRepo(ctx).root : undefined;
  const staying = (await loadHosts()).filter((host) => !hosts.includes(host));
  // Hosts share their skills, and the report should name one that the user has.
  const inOrder = hosts.toSorted((a, b) => Number(isInstalled(machine, b)) - Number(isInstalled(machine, a)));
  const changes = changeHosts(ctx, inOrder, (host) => {
    const lines = host.uninstall(machine, repository);
    const removed = repository ? undefined : host.statusLine?.remove(machine);
    if (removed) lines.push(removed);
    const dir = host.skillsDir(machine, repository);
    const shared = staying.some(
      (other) => other.skillsDir(machine, repository) === dir && isSetUp(ctx, other, repository),
    );
    const skills = shared ? [] : namesIn(dir).filter((name) => removeSkill(dir, name));
    return [...lines, ...(skills.length > 0 ? [`Removed skills: ${skills.join(', ')}`] : [])];
  });
  if (names.length > 0 || onlyHere) return changes;
  discardIndex(machine);
  // The loader would write its code cache again on the way out.
  process.removeAllListeners('exit');
  for (const dir of [dirname(launcherPath(machine)), demoDir(machine), machine.cacheDir])
    rmSync(dir, { recursive: true, force: true });
  return [...changes, 'Removed the launcher, the demo and the caches'];
}
