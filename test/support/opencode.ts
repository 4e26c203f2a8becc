// The real OpenCode in a box.
import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { DatabaseSync } from '@photostructure/sqlite';
import { waitFor } from './box.ts';
import { HOSTS } from './claude.ts';

export function addOpenCode(box, model) {
  // It would fetch a list of models, and install its plugin package.
  Object.assign(box.env, { OPENCODE_DISABLE_MODELS_FETCH: '1', npm_config_offline: 'true' });
  symlinkSync(join(HOSTS, `opencode-${process.platform}-${process.arch}/bin/opencode`), join(box.bin, 'opencode'));
  box.write(join(box.home, '.config/opencode/opencode.json'), {
    $schema: 'https://opencode.ai/config.json',
    autoupdate: false,
    share: 'disabled',
    lsp: false,
    enabled_providers: ['scripted'],
    model: 'scripted/scripted',
    provider: {
      scripted: {
        npm: '@ai-sdk/openai-compatible',
        options: { baseURL: `${model.url}/v1`, apiKey: 'dummy' },
        models: { scripted: { limit: { context: 200_000, output: 8000 }, cost: { input: 100, output: 1000 } } },
      },
    },
  });
}

/** Gives `work` a session of `opencode serve`: its id, and a way to post to it. */
export async function withOpenCodeServer(box, doing, work) {
  const server = box.start(...doing, 'serve', '--port=0');
  let output = '';
  server.child.stdout.on('data', (data) => (output += data));
  try {
    const [url] = await waitFor(
      () => /http:\S+:\d+/.exec(output),
      () => `OpenCode's server: ${output}`,
    );
    const post = (path, body) =>
      fetch(url + path, {
        method: 'POST',
        headers: { 'content-type': 'application/json' },
        body: JSON.stringify(body),
      });
    const { id } = await (await post('/session', {})).json();
    await work(id, (path, body) => post(`/session/${id}/${path}`, body).then((response) => response.json()));
  } finally {
    server.child.kill();
  }
  return server;
}

/** One prompt, until a stop that the guard lets pass. `run` would leave at the first. */
export const serveOpenCode = (box, doing, prompt) =>
  withOpenCodeServer(box, doing, async (id, post) => {
    await post('message', { parts: [{ type: 'text', text: prompt }] });
    await waitFor(() => ![undefined, 'work-left'].includes(lastRuling(box, id)), 'the last stop', 180_000);
  });

function lastRuling(box, id) {
  const db = new DatabaseSync(join(box.home, '.local/state/stint/state.db'), { readOnly: true, timeout: 60_000 });
  try {
    const row = db.prepare("SELECT value FROM state WHERE kind = 'session' AND key = ?").get(`opencode:${id}`);
    return row && JSON.parse(row.value).rulings?.at(-1)?.reason;
  } finally {
    db.close();
  }
}
