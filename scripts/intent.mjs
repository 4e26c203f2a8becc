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
/** A wrong intent is worse than a missed one. An unclear prompt should mostly get none, but either will do. */
const COUNTS = { change: 1, other: 2, unclear: 0.05 };

function load(name) {
  const entryPoints = [fileURLToPath(new URL(name, MODEL))];
  const [{ text }] = buildSync({ entryPoints, bundle: true, format: 'esm', write: false }).outputFiles;
  return import(`data:text/javascript,${encodeURIComponent(text)}`);
}

/** How much each common word or pair speaks for a change, as rated by a model. Training starts from these. */
function guesses() {
  const byWeight = JSON.parse(readFileSync(new URL('intent/guesses.json', import.meta.url), 'utf8'));
  return new Map(Object.entries(byWeight).flatMap(([weight, cues]) => cues.split(', ').map((cue) => [cue, +weight])));
}

async function train(prompts) {
  const [{ ownLines }, { readingOf }, { cuesOf }, { isWeighed }] = await Promise.all(
    ['prompt-text.ts', 'intent/reading.ts', 'intent/cues.ts', 'intent/score.ts'].map(load),
  );
  const examples = prompts.flatMap(({ prompt, label, source, counts = 1 }) => {
    const reading = readingOf(prompt, ownLines(prompt));
    if (!isWeighed(reading)) return [];
    return { cues: cuesOf(reading), isChange: label === 'change', counts: counts * COUNTS[label], source };
  });
  const byInitial = {};
  for (const [cue, weight] of fit(examples, guesses())) {
    const rounded = Number(weight.toFixed(1));
    if (rounded !== 0) byInitial[cue[0]] = `${byInitial[cue[0]] ?? ''}|${cue}=${rounded}`;
  }
  writeFileSync(new URL('intent/weights.json', MODEL), `${JSON.stringify(byInitial, null, 2)}\n`);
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
