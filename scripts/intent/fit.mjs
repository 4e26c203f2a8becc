// Logistic regression over cues, by plain gradient steps, so that the same prompts always give the same weights.

/** A cue that fewer sources share is somebody's jargon, or a name. */
const FEWEST_SOURCES = 20;
/** Pulls each weight towards its guess, or else towards 0. */
const PENALTY = 8;
const STEPS = 400;

function commonCues(examples) {
  const sources = new Map();
  for (const { cues, source } of examples)
    for (const cue of cues.keys()) sources.set(cue, (sources.get(cue) ?? new Set()).add(source));
  return [...sources.keys()].filter((cue) => sources.get(cue).size >= FEWEST_SOURCES);
}

/** Each example is `{ cues, isChange, counts, source }`. Gives the weight of each cue that is common or has a guess. */
export function fit(examples, guesses = new Map()) {
  const termOf = (guess = 0) => ({ guess, weight: guess, slope: 0, travelled: 1e-9 });
  const kept = [...commonCues(examples), ...guesses.keys()].sort();
  const terms = new Map(kept.map((cue) => [cue, termOf(guesses.get(cue))]));
  const rows = examples.map(({ cues, ...example }) => ({
    ...example,
    shares: [...cues].filter(([cue]) => terms.has(cue)).map(([cue, share]) => ({ term: terms.get(cue), share })),
  }));
  for (let step = 0; step < STEPS; step++) {
    for (const term of terms.values()) term.slope = PENALTY * (term.weight - term.guess);
    for (const { shares, isChange, counts } of rows) {
      const score = shares.reduce((total, { term, share }) => total + term.weight * share, 0);
      const error = counts * (1 / (1 + Math.exp(-score)) - Number(isChange));
      for (const { term, share } of shares) term.slope += error * share;
    }
    // AdaGrad: a rare cue takes longer steps than a frequent one.
    for (const term of terms.values()) {
      term.travelled += term.slope ** 2;
      term.weight -= (0.2 * term.slope) / Math.sqrt(term.travelled);
    }
  }
  return new Map([...terms].map(([cue, { weight }]) => [cue, weight]));
}
