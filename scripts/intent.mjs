// npm run intent -- train|measure <file>
//
// `train` writes src/model/intent/weights.json, and `measure` says how often each label gets a code intent. The file
// has one prompt a line, as { "prompt": "…", "label": "change" | "other" | "unclear", "source": "who typed it" }.
// An optional "counts" makes a prompt weigh more or less than 1 in training.
import { readFileSync, writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { buildSync } from 'esbuild';
import { fit } from './intent/fit.mjs';

const MODEL = new URL('../src/model/', import.meta.url);
/** They should mostly get no intent, but a wrong one costs little. */
const UNCLEAR_COUNTS = 0.2;

function load(name) {
  const entryPoints = [fileURLToPath(new URL(name, MODEL))];
  const [{ text }] = buildSync({ entryPoints, bundle: true, format: 'esm', write: false }).outputFiles;
  return import(`data:text/javascript,${encodeURIComponent(text)}`);
}

async function train(prompts) {
  const [{ ownLines }, { readingOf }, { cuesOf }] = await Promise.all(
    ['prompt-text.ts', 'intent/reading.ts', 'intent/cues.ts'].map(load),
  );
  const examples = prompts.flatMap(({ prompt, label, source, counts = label === 'unclear' ? UNCLEAR_COUNTS : 1 }) => {
    const reading = readingOf(prompt, ownLines(prompt));
    return reading.orders.length > 0 ? { cues: cuesOf(reading), isChange: label === 'change', counts, source } : [];
  });
  const byWeight = {};
  for (const [cue, weight] of [...fit(examples)].sort(([, a], [, b]) => b - a)) {
    const rounded = weight.toFixed(1);
    if (Number(rounded) !== 0) byWeight[rounded] = byWeight[rounded] ? `${byWeight[rounded]}, ${cue}` : cue;
  }
  writeFileSync(new URL('intent/weights.json', MODEL), `${JSON.stringify(byWeight, null, 2)}\n`);
}

async function measure(prompts) {
  const { classifyIntent, isCodeIntent } = await load('intent.ts');
  for (const label of ['change', 'other', 'unclear']) {
    const all = prompts.filter((each) => each.label === label);
    const given = all.filter(({ prompt }) => isCodeIntent(classifyIntent(prompt))).length;
    if (all.length > 0) console.log(`${label}: ${given} of ${all.length}, ${((100 * given) / all.length).toFixed(1)}%`);
  }
}

const [action, file] = process.argv.slice(2);
const run = { train, measure }[action];
if (!run || !file) throw new Error('Usage: npm run intent -- train|measure <file>');
const lines = readFileSync(file, 'utf8').trim().split('\n');
await run(lines.map((line) => JSON.parse(line)));
