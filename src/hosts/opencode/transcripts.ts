// OpenCode keeps all conversations in one SQLite file. A transcript is `<file>#<session>`, and an offset a row id.
import { join, resolve } from 'node:path';
import type { TranscriptEntry } from '../../model/events.ts';
import { statOf } from '../../system/files.ts';
import type { Json } from '../../system/json-file.ts';
import { jsonLine } from '../../system/lines.ts';
import type { Machine } from '../../system/machine.ts';
import { Database, isSqliteError, type Value } from '../../system/sqlite.ts';
import type { Transcripts } from '../host.ts';
import { numberOf, objectOf, objectsOf, textOf } from '../payload.ts';

const databaseFile = ({ env, home }: Machine): string =>
  resolve(env.XDG_DATA_HOME || join(home, '.local/share'), 'opencode', env.OPENCODE_DB || 'opencode.db');

export const transcriptOf = (machine: Machine, id: string): string => `${databaseFile(machine)}#${id}`;

const open = new Map<string, Database>();

/** Nothing from a file that is missing, or laid out as a later OpenCode may. */
function select<Row>(file: string, sql: string, ...values: Value[]): Row[] {
  if (!statOf(file)) return [];
  try {
    const known = open.get(file);
    const db = known?.isCurrent ? known : new Database(file, { readOnly: true, timeout: 2000 });
    open.set(file, db);
    return db.all(sql, ...values);
  } catch (error) {
    if (isSqliteError(error)) return [];
    throw error;
  }
}

function split(transcript: string): [file: string, id: string] {
  const at = transcript.lastIndexOf('#');
  return [transcript.slice(0, at), transcript.slice(at + 1)];
}

/** The last reply may still be written to. It is left for next time, with the prompts that were queued behind it. */
const SETTLED = `session_id = ?1 AND rowid < coalesce((
  SELECT iif(data ->> '$.time.completed' IS NULL, rowid, NULL) FROM message
  WHERE session_id = ?1 AND json_valid(data) AND data ->> 'role' = 'assistant' ORDER BY time_created DESC, id DESC LIMIT 1
), 1e18)`;
/** SQLite fails a whole query for one value that is not JSON. */
const MESSAGES = `
  SELECT rowid, id, iif(json_valid(data), json_remove(data, '$.summary.diffs'), '') AS data, (
    SELECT json_group_array(json_object(
      'text', iif(part.data ->> 'type' = 'text' AND part.data ->> 'synthetic' IS NOT 1, part.data ->> 'text', NULL),
      'files', iif(part.data ->> 'tool' IN ('edit', 'write', 'apply_patch') AND part.data ->> '$.state.status' = 'completed',
        coalesce(part.data ->> '$.state.input.filePath', part.data -> '$.state.metadata.files'), NULL)
    ) ORDER BY part.id) FROM part WHERE message_id = message.id AND json_valid(part.data)) AS parts
  FROM message WHERE ${SETTLED} AND rowid > ?2 ORDER BY rowid LIMIT 500`;

function editedBy({ files }: Json, cwd: string): string[] {
  const list = typeof files === 'string' ? (jsonLine(files) ?? [{ filePath: files }]) : files;
  const paths = objectsOf(list).flatMap(({ filePath, movePath }) => [textOf(filePath), textOf(movePath)]);
  return paths.filter(Boolean).map((path) => resolve(cwd, path));
}

function entryOf(id: string, message: Json, parts: Json[]): TranscriptEntry {
  const time = objectOf(message.time);
  const at = numberOf(time.completed ?? time.created) || undefined;
  const text = parts
    .map((part) => textOf(part.text))
    .filter(Boolean)
    .join('\n');
  if (message.role === 'user') return { at, said: text ? { role: 'user', text } : undefined };
  const cwd = textOf(objectOf(message.path).cwd);
  const tokens = objectOf(message.tokens);
  const { read, write } = objectOf(tokens.cache);
  const input = numberOf(tokens.input) + numberOf(read) + numberOf(write);
  return {
    at,
    cwd: cwd || undefined,
    said: text && message.summary !== true ? { role: 'assistant', text } : undefined,
    usage: { id, input, output: numberOf(tokens.output) + numberOf(tokens.reasoning) },
    cost: numberOf(message.cost),
    edited: parts.flatMap((part) => editedBy(part, cwd)),
  };
}

/** Whether it was compacted after the plugin last added to a prompt, so that its briefing is gone. */
export function lostBriefing(transcript: string): boolean {
  const [file, id] = split(transcript);
  const sql = `SELECT id FROM part WHERE session_id = ? AND (id LIKE '%stint' OR (json_valid(data) AND data ->> 'type' = 'compaction'))
    ORDER BY rowid DESC LIMIT 1`;
  return select<{ id: string }>(file, sql, id).some((part) => !part.id.endsWith('stint'));
}

export const transcripts: Transcripts = {
  list: (machine) =>
    select<{ id: string }>(databaseFile(machine), 'SELECT id FROM session WHERE parent_id IS NULL').map(({ id }) => ({
      id,
      transcript: transcriptOf(machine, id),
    })),
  find: (machine, id) =>
    select(databaseFile(machine), 'SELECT 1 FROM session WHERE id = ?', id).length > 0
      ? transcriptOf(machine, id)
      : undefined,
  ofSubagents(transcript) {
    const [file, parent] = split(transcript);
    const children = select<{ id: string }>(file, 'SELECT id FROM session WHERE parent_id = ?', parent);
    return children.map(({ id }) => `${file}#${id}`);
  },
  size(transcript) {
    const [file, id] = split(transcript);
    const sql = `SELECT rowid FROM message WHERE ${SETTLED} ORDER BY time_created DESC, id DESC LIMIT 1`;
    return select<{ rowid: number }>(file, sql, id)[0]?.rowid ?? 0;
  },
  wasUndone(transcript, offset, at) {
    const [file, id] = split(transcript);
    const sql = 'SELECT 1 FROM message WHERE session_id = ? AND rowid = ? AND time_created <= ?';
    return offset > 0 && select(file, sql, id, offset, at).length === 0;
  },
  *read(transcript, offset) {
    const [file, session] = split(transcript);
    for (let next = offset; ; ) {
      const rows = select<{ rowid: number; id: string; data: string; parts: string }>(file, MESSAGES, session, next);
      if (rows.length === 0) return;
      for (const { rowid, id, data, parts } of rows) {
        next = rowid;
        yield [entryOf(id, objectOf(jsonLine(data)), objectsOf(jsonLine(parts))), next];
      }
    }
  },
};
