// What pi loads. It takes the extension from the bundle, since pi needs 40 ms more for the source files. Before the
// first bundle it takes those, so nothing that the extension imports may need a library.
import { createRequire } from 'node:module';
import { dirname } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { Pi } from './api.ts';

const TOO_OLD = 'stint is off: it needs pi 1.3 or later. Run `npm install -g @earendil-works/pi-coding-agent`.';

const root = dirname(fileURLToPath(new URL('../../../package.json', import.meta.url)));

function bundled(): typeof import('./extension.ts') | undefined {
  try {
    const loader = createRequire(import.meta.url)(`${root}/loader/load.js`);
    return loader.currentBundle() && loader.load('pi');
  } catch {
    // The source does as well, and the hook will say what is wrong.
    return undefined;
  }
}

/** An older pi takes handlers for events that it lacks without a word. Before 0.74, its packages had other names. */
async function isRecentPi(): Promise<boolean> {
  const { VERSION } = await import('@earendil-works/pi-coding-agent').catch(() => ({ VERSION: '' }));
  const [major = 0, minor = 0] = VERSION.split('.').map(Number);
  return major > 1 || (major === 1 && minor >= 3);
}

export default async function stint(pi: Pi): Promise<void> {
  if (!(await isRecentPi())) {
    // An error stops pi, which is right only for an unattended run: nothing would hold it to its limits.
    if (process.env.STINT_ALLOWED_COMMANDS) throw new Error(TOO_OLD);
    return console.error(TOO_OLD);
  }
  const tui = await import('@earendil-works/pi-tui');
  const { extend } = bundled() ?? (await import('./extension.ts'));
  extend(pi, root, (lines) => ({
    render: (width) => lines.map((line) => tui.truncateToWidth(line, width, '…')),
    invalidate() {},
  }));
}
