// A scratch home with a git repository in it, and the built command. Nothing is inherited from the environment.
import { execFileSync, spawn, spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { onTestFinished, vi } from 'vitest';

export const ROOT = resolve(import.meta.dirname, '../..');
export const STINT = join(ROOT, 'bin/stint');

export async function waitFor(check, what = String(check), timeout = 60_000) {
  for (const deadline = Date.now() + timeout; Date.now() < deadline; await sleep(50)) {
    const value = await check();
    if (value) return value;
  }
  throw new Error(`Timed out waiting for ${typeof what === 'function' ? what() : what}`);
}

/** Call it inside a test: everything is removed when that test ends. `stint` is on the PATH unless `onPath` is false. */
export function createBox({ env: extra = {}, onPath = true } = {}) {
  const root = fs.realpathSync(fs.mkdtempSync(join(tmpdir(), 'stint-')));
  // A host whose terminal was closed still writes as it leaves, and `maxRetries` would not list a folder again.
  onTestFinished(() => vi.waitFor(() => fs.rmSync(root, { recursive: true, force: true }), { timeout: 8000 }));
  const home = join(root, 'home');
  const repo = join(home, 'shop');
  const bin = join(root, 'bin');
  const env = {
    PATH: [bin, dirname(process.execPath), '/usr/local/bin', '/usr/bin', '/bin'].join(':'),
    HOME: home,
    TMPDIR: join(root, 'tmp'),
    TZ: 'UTC',
    LANG: 'C.UTF-8',
    TERM: 'xterm-256color',
    GIT_CONFIG_NOSYSTEM: '1',
    ...extra,
  };
  for (const dir of [bin, env.TMPDIR, join(home, '.cache/stint'), join(ROOT, 'dist/test-code-cache')])
    fs.mkdirSync(dir, { recursive: true });
  // One code cache for all tests, or each would compile the bundle again.
  fs.symlinkSync(join(ROOT, 'dist/test-code-cache'), join(home, '.cache/stint/code'));
  if (onPath) fs.symlinkSync(STINT, join(bin, 'stint'));

  /** The last argument may be `{ cwd, env, input }`. */
  const call = (args) => {
    const options = typeof args.at(-1) === 'object' ? args.at(-1) : {};
    const words = args.filter((arg) => arg !== options);
    return [
      words,
      {
        cwd: options.cwd ?? repo,
        env: { ...env, ...options.env },
        input: options.input,
        encoding: 'utf8',
        maxBuffer: 2 ** 28,
      },
    ];
  };

  const box = {
    root,
    home,
    repo,
    bin,
    env,
    desk: join(home, 'stint'),
    /** Paths count from the repository. A script becomes executable, and an object JSON. */
    write(path, content) {
      const file = resolve(repo, path);
      const data = typeof content === 'string' || Buffer.isBuffer(content) ? content : JSON.stringify(content, null, 2);
      fs.mkdirSync(dirname(file), { recursive: true });
      fs.writeFileSync(file, data, { mode: String(data).startsWith('#!') ? 0o755 : 0o644 });
      return file;
    },
    read: (...path) => fs.readFileSync(resolve(repo, ...path), 'utf8'),
    exists: (...path) => fs.existsSync(resolve(repo, ...path)),
    git: (...args) => execFileSync('git', call(args)[0], { ...call(args)[1], stdio: 'pipe' }).trim(),
    /** A new repository with one commit. */
    initRepo(dir, remote = '') {
      box.write(join(dir, 'README.md'), `# ${dir}\n`);
      const script = `git init -q && git add -A && git commit -qm init${remote && ' && git remote add origin "$0"'}`;
      execFileSync('sh', ['-c', script, remote], { cwd: dir, env });
      return dir;
    },
    /** Runs stint, and gives `{ status, stdout, stderr }`. */
    run(...args) {
      const [words, options] = call(args);
      return spawnSync(process.execPath, [STINT, ...words], options);
    },
    /** Runs stint, which has to succeed, and gives its standard output. */
    stint(...args) {
      const { status, stdout, stderr } = box.run(...args);
      if (status !== 0) throw new Error(`stint ${call(args)[0].join(' ').slice(0, 200)} exited ${status}: ${stderr}`);
      return stdout;
    },
    json: (...args) =>
      JSON.parse(box.stint(...call(args)[0], '--json', ...args.filter((arg) => typeof arg === 'object'))),
    /** Starts any program without waiting. The promise has the `child`. */
    spawn(program, ...args) {
      const [words, { input = '', ...options }] = call(args);
      const child = spawn(program, words, options);
      onTestFinished(() => void child.kill('SIGKILL'));
      const output = { stdout: '', stderr: '' };
      for (const name of ['stdout', 'stderr'])
        child[name].setEncoding('utf8').on('data', (data) => (output[name] += data));
      child.stdin.on('error', () => {}).end(input);
      const ended = new Promise((done, fail) =>
        child.on('error', fail).on('close', (status) => done({ status, ...output })),
      );
      return Object.assign(ended, { child });
    },
    start: (...args) => box.spawn(process.execPath, STINT, ...args),
    /** Every file under a folder, with its bytes as text. */
    files: (dir) =>
      Object.fromEntries(
        fs
          .readdirSync(dir, { recursive: true })
          .filter((name) => !name.includes('.cache/stint/code') && fs.statSync(join(dir, name)).isFile())
          .sort()
          .map((name) => [name, fs.readFileSync(join(dir, name), 'utf8')]),
      ),
  };
  box.write(join(home, '.gitconfig'), '[user]\nname = Dev\nemail = dev@example.com\n[init]\ndefaultBranch = main\n');
  box.initRepo(repo);
  return box;
}
