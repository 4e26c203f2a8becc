import fs from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { createBox } from '../support/box.ts';

test('a server that changed V8 flags to save memory leaves code caches that the next start can use', () => {
  const box = createBox();
  const env = { XDG_CACHE_HOME: join(box.root, 'own-cache') };
  const dir = join(env.XDG_CACHE_HOME, 'stint/code');
  const cachesAfterRun = () => {
    expect(box.run('mcp', { env, input: '' })).toMatchObject({ status: 0, stderr: '' });
    return fs.readdirSync(dir).map((name) => [name, fs.statSync(join(dir, name)).mtimeMs]);
  };
  const first = cachesAfterRun();
  expect(first).not.toEqual([]);
  expect(cachesAfterRun()).toEqual(first);
});
