// The desk is reached through the command, never in pi's process: a wait for the lock must not freeze the editor, and
// pi may run on a runtime that cannot load SQLite.
import { execFile } from 'node:child_process';
import { existsSync } from 'node:fs';
import type { Finished } from '../../system/processes.ts';

/** In pi's single-file build, `execPath` is pi itself. */
const NODE = process.versions.bun ? 'node' : process.execPath;

/** How the launcher's message begins. Its last line says what to do. */
const CANNOT_START = 'stint could not start';
const NO_NODE = `${CANNOT_START}.\nInstall Node 20.20 or later.`;

interface Options {
  cwd: string;
  env: NodeJS.ProcessEnv;
  input?: string;
  timeout?: number;
}

/** It never rejects: a stint that cannot start is one that failed. */
export function runStint(root: string, args: string[], { input, ...options }: Options): Promise<Finished> {
  return new Promise<Finished>((done) => {
    execFile(NODE, [`${root}/bin/stint`, ...args], { ...options, maxBuffer: 2 ** 26 }, (error, stdout, stderr) => {
      const lacksNode = error?.code === 'ENOENT' && existsSync(options.cwd);
      done({ status: error ? 1 : 0, stdout, stderr: lacksNode ? NO_NODE : stderr });
    })
      .stdin?.on('error', () => {})
      .end(input);
  }).catch((error) => ({ status: 1, stdout: '', stderr: String(error) }));
}

/** For the user, when stint did not even start: pi installs no libraries for a package that is given as a path. */
export function startFault({ stderr }: Finished): string | undefined {
  if (!stderr.includes(CANNOT_START)) return undefined;
  const remedy = stderr.trim().split('\n').at(-1);
  return `${CANNOT_START}, so this session has todos, but gets no briefing and is not saved. ${remedy} Then restart pi, or /reload.`;
}
