import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { getRequestListener } from '@hono/node-server';
import type { Context } from '../../actions/context.ts';
import { codeOf, StintError } from '../../model/errors.ts';
import { keepHeapSmall } from '../../system/heap.ts';
import { boardRoutes } from './routes.ts';

const HOST = '127.0.0.1';
/** A browser keeps a page's preferences by port, so the same few are tried first. 0 is any free one. */
const USUAL_PORTS = [7846, 7847, 7848, 7849, 0];

/** Listens until the process ends, and gives the address with its token. */
export async function serveBoard(ctx: Context, wanted?: number): Promise<{ url: string; port: number }> {
  const token = randomBytes(24).toString('base64url');
  const server = createServer(getRequestListener(boardRoutes(ctx, token).fetch));
  let refusal = '';
  for (const port of wanted === undefined ? USUAL_PORTS : [wanted]) {
    try {
      await once(server.listen(port, HOST), 'listening');
      break;
    } catch (error) {
      if (!['EADDRINUSE', 'EACCES', 'EPERM'].includes(codeOf(error) ?? '')) throw error;
      refusal =
        codeOf(error) === 'EADDRINUSE' ? `Port ${port} is in use.` : `Listening on port ${port} is not allowed.`;
    }
  }
  const address = server.address();
  if (!address || typeof address === 'string')
    throw new StintError(refusal, 'Name another with --port, or leave --port out to get a free one.');
  await keepHeapSmall();
  return { url: `http://${HOST}:${address.port}/?token=${token}`, port: address.port };
}
