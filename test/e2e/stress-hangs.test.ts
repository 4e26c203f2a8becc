// Long runs of one piece of syntax are what makes a regular expression take quadratic time, or worse.
import { runInNewContext } from 'node:vm';
import { expect, test } from 'vitest';
import { parseWork } from '../../src/desk/commits.ts';
import { parseDecisions } from '../../src/desk/decisions.ts';
import { excerptOf, termsOf } from '../../src/desk/index/search.ts';
import { parseLog } from '../../src/desk/log.ts';
import { BrokenFrontmatter, writeFrontmatter } from '../../src/desk/markdown/frontmatter.ts';
import { defuseMergeMarkers, writeBlock } from '../../src/desk/markdown/lines.ts';
import { parseMemory } from '../../src/desk/memory.ts';
import { mergeRecord } from '../../src/desk/merge/record.ts';
import { cleanText } from '../../src/desk/record-file.ts';
import { parseExchange } from '../../src/desk/session-notes.ts';
import { parseSession } from '../../src/desk/sessions.ts';
import { parseBody } from '../../src/desk/task-body.ts';
import { parseFields, taskFrom } from '../../src/desk/task-folder.ts';
import { parseTodos } from '../../src/desk/todos.ts';
import { withoutHookText } from '../../src/hosts/gemini/transcripts.ts';
import { readBacklogBody } from '../../src/importers/backlog-body.ts';
import { cpt } from '../../src/importers/cpt.ts';
import { checklist, momentOf } from '../../src/importers/values.ts';
import { asksUser } from '../../src/model/asks-user.ts';
import { asText } from '../../src/model/csv.ts';
import { StintError } from '../../src/model/errors.ts';
import { classifyIntent } from '../../src/model/intent.ts';
import { classifyLink } from '../../src/model/links.ts';
import { onlyKeepsRecords } from '../../src/model/permission.ts';
import { askedIn } from '../../src/model/recall.ts';
import { normalizeRemote } from '../../src/model/remote.ts';
import { covers } from '../../src/model/scope.ts';
import { mayCommit, pathsWrittenBy, rewritesFiles } from '../../src/model/shell-writes.ts';
import { titleFrom } from '../../src/model/summary.ts';
import { maskPatterns } from '../../src/system/redact.ts';

/** At this length linear work takes milliseconds, and quadratic work tens of seconds. */
const LENGTH = 200_000;
const HANG_MS = 3000;

const RUNS = [
  ...' \t\n\r1a-#>*`"\'[({|,:/\\.=@',
  ...['\r\n', '\n ', ' #', 'a ', 'a/', '1,', '[[', '<!--', '<!--\n', '```\n', '---\n', '- a\n', '## a\n', 'a: b\n'],
];

const task = (text) => taskFrom({ name: 'shop', dir: '/desk/shop' }, '/desk/shop/task', parseFields(text));
const merged = (name) => (text) => mergeRecord(name, ['', text, `${text}\nMore`]);
const fields = (...lines) => lines.map((line) => `---\n${line}\n---\n`);

/** A parser, the places in its input where a run goes (`…`), and runs of its own syntax. */
const PARSERS = {
  'line ends': [(text) => cleanText('file', text), ['…x'], ['<<<<<<<\n']],
  fields: [
    task,
    fields('…x', 'title: a…x', 'title: "…x', 'needs: a…x', 'labels: [a…x]', 'links:\n  - a…x', 'due: 1…x'),
  ],
  'a change of fields': [(text) => writeFrontmatter(text, { labels: ['a'] }), fields('labels: a…x', 'labels:\n  - …x')],
  state: [parseBody, ['…x', '## Next\nx…x', '## a…x'], ['<!-- written ', 'Left unfinished by ']],
  'text on its way in': [(text) => defuseMergeMarkers(writeBlock(text)), ['…x'], ['~', '<<<<<<<\n', '-->', '--\\>']],
  decisions: [parseDecisions, ['## D1. a (…x', '## D1. a\n…x', '## D1. a\n- Scope: …x'], ['1 ', ' by', 'by D1']],
  log: [parseLog, ['…x', '- a…x']],
  memory: [parseMemory, ['## a…x\n- b']],
  todos: [parseTodos, ['…x', '- [ ] …x'], ['<!-- priority: ']],
  notes: [parseExchange, ['## Last request\n…x']],
  sessions: [(text) => parseSession('file', text), fields('id: a\nhost: b\nspans: a…x')],
  commits: [parseWork, fields('commits:\n  - a…x')],
  'a merge of todos': [merged('todos.md'), ['- [ ] a…x'], [' <!-- priority: ']],
  'a merge of state': [merged('state.md'), ['## Goal\n…x']],
  'Backlog.md': [readBacklogBody, ['…x', '## Comments\n…x', '## Acceptance Criteria\n…x'], ['<!-- A:BEGIN -->\n']],
  cpt: [(text) => cpt.recognises('plan.md', text), ['---\n…x'], ['a\r\n', 'a\n\n']],
  'imported values': [(text) => [momentOf(text), checklist(text)], ['2027-01-04 …x']],
  prompts: [(text) => [classifyIntent(text), askedIn(text, '/shop', ''), withoutHookText(text)], ['fix …x']],
  replies: [(text) => [asksUser(text), titleFrom(text)], ['a…x']],
  'shell lines': [(text) => [onlyKeepsRecords(text), pathsWrittenBy(text), rewritesFiles(text)], ['sed …x']],
  'commands that commit': [mayCommit, ['npm test …x', 'git …x']],
  secrets: [maskPatterns, ['…x', 'token: …'], ['A_', 'TOKEN', 'sk-', 'eyJ', '://', '-----BEGIN ']],
  links: [(text) => [classifyLink(text), normalizeRemote(text)], ['A…x', 'https://a.example/…x', 'a.b/…\nx']],
  scopes: [(text) => covers(text, 'src/a.ts'), ['a…x']],
  queries: [(text) => excerptOf('Some text', termsOf(text)), ['…x']],
  cells: [asText, ['…x']],
};

/** Processor time, since the clock says little on a busy machine. A refusal is as good as a result. */
function msFor(work) {
  const before = process.cpuUsage();
  try {
    runInNewContext('work()', { work }, { timeout: HANG_MS * 10 });
  } catch (error) {
    if (error.code === 'ERR_SCRIPT_EXECUTION_TIMEOUT') return Infinity;
    if (!(error instanceof BrokenFrontmatter || error instanceof StintError)) throw error;
  }
  return process.cpuUsage(before).user / 1000;
}

test.each(Object.entries(PARSERS))('no long run hangs the parser of %s', (_, [parse, places, ownRuns = []]) => {
  const hangs = places.flatMap((place) =>
    [...RUNS, ...ownRuns].flatMap((run) => {
      const text = place.replace('…', () => run.repeat(LENGTH / run.length));
      return msFor(() => parse(text)) > HANG_MS ? JSON.stringify([place, run]) : [];
    }),
  );
  expect(hangs).toEqual([]);
});
