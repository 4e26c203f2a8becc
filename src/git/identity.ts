import { join } from 'node:path';
import { readText, statOf } from '../system/files.ts';
import type { Repo } from './repo.ts';
import { tryGit } from './run.ts';

export function configPairs(repo: Repo, pattern: string, type: string[] = []): [key: string, value: string][] {
  return (tryGit(repo, ['config', '-z', ...type, '--get-regexp', pattern]) ?? '')
    .split('\0')
    .filter(Boolean)
    .map((pair) => [pair.slice(0, pair.indexOf('\n')), pair.slice(pair.indexOf('\n') + 1)]);
}

/** Whether git's usual configuration files hold some text. Starting git to ask is a tenth of a command's time. */
export function mayBeConfigured(repo: Repo, text: RegExp): boolean {
  const { HOME = '', XDG_CONFIG_HOME = join(HOME, '.config'), GIT_CONFIG_GLOBAL } = repo.env;
  const files = [
    join(repo.commonDir, 'config'),
    GIT_CONFIG_GLOBAL ?? join(HOME, '.gitconfig'),
    join(XDG_CONFIG_HOME, 'git/config'),
  ];
  return files.some((file) => text.test(readText(file) ?? ''));
}

const mayHaveSection = (repo: Repo, names: string): boolean =>
  !!repo.env.GIT_CONFIG_COUNT || mayBeConfigured(repo, new RegExp(String.raw`\[\s*(${names}|include)`, 'i'));

/** `git config stint.dir`, or agent-desk's setting of the same meaning. */
export function configuredDir(repo: Repo): string | undefined {
  if (!mayHaveSection(repo, 'stint|agent-desk')) return undefined;
  const values = new Map(configPairs(repo, String.raw`^(stint|agent-desk)\.dir$`, ['--type=path']));
  return values.get('stint.dir') || values.get('agent-desk.dir') || undefined;
}

/** The remotes' addresses, `origin` first. */
export function remoteUrls(repo: Repo): string[] {
  if (!mayHaveSection(repo, 'remote')) return [];
  const pairs = configPairs(repo, String.raw`^remote\..*\.url$`);
  const isOrigin = ([key]: [string, string]) => Number(key === 'remote.origin.url');
  return pairs.sort((a, b) => isOrigin(b) - isOrigin(a)).map(([, url]) => url);
}

/** The first commit. It walks the whole history, so it is for registering only. */
export const rootCommit = (repo: Repo): string | undefined =>
  tryGit(repo, ['rev-list', '--max-parents=0', '--first-parent', 'HEAD', '--'])?.split('\n').at(-1);

export function commitsPresent(repo: Repo, shas: string[]): string[] {
  if (shas.length === 0) return [];
  const found =
    tryGit(repo, ['cat-file', '--batch-check'], { input: `${shas.join('\n')}\n`, env: { GIT_NO_LAZY_FETCH: '1' } }) ??
    '';
  return shas.filter((sha) => found.includes(`${sha} commit`));
}

/** Tells a repository from a later one at the same path, and survives a move. */
export function folderStamp(commonDir: string): string | undefined {
  const [stat, above] = [statOf(commonDir), statOf('/')];
  // Where the system gives no birth times, Node puts the change time there, which does not hold still.
  const unborn = stat?.birthtimeMs === stat?.ctimeMs && above?.birthtimeMs === above?.ctimeMs;
  return stat && `${stat.ino}-${unborn ? 0 : Math.floor(stat.birthtimeMs)}`;
}
