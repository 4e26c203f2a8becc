// The system hands a process id out again, which must not bring a killed session back.
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { Database } from '../../src/system/sqlite.ts';
import { createBox } from '../support/box.ts';
import { hookSession } from '../support/hook-session.ts';

const LIVING = { CLAUDE_PID: String(process.pid) };

async function killedSession() {
  const box = createBox();
  box.write(`${box.bin}/claude`, '#!/bin/sh\necho "$@"\n');
  const { id } = box.json('new', 'Task');
  const host = box.spawn('sleep', '600');
  const session = hookSession(box, { env: { STINT_TASK: id, CLAUDE_PID: String(host.child.pid) } });
  session.start();
  session.prompt('Hello');
  session.append({ type: 'user', message: { content: 'Hello' } });
  expect(box.run('do', id).stderr).toContain('it is still running');
  host.child.kill('SIGKILL');
  await host;
  return { box, id, session };
}

test('a killed session whose process id went to another is resumed, and a fork there does not take its task', async () => {
  const { box, id, session } = await killedSession();
  const db = new Database(join(box.home, '.local/state/stint/state.db'));
  db.exec(`UPDATE state SET value = json_set(value, '$.pid', ${process.pid}) WHERE kind = 'session'`);
  db.close();
  expect(box.stint('do', id)).toContain(`--resume ${session.id}`);
  expect(hookSession(box, { env: LIVING }).start('fork').context).not.toContain('# stint task');
});

test('a hook that outlives its host, and so has another parent, does not keep the session open', async () => {
  const { box, id, session } = await killedSession();
  Object.assign(session.env, LIVING);
  session.send('PostToolUse', { tool_name: 'Bash', tool_input: { command: 'ls' } });
  expect(box.stint('do', id)).toContain(`--resume ${session.id}`);
});
