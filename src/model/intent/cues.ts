// What in a prompt speaks for or against a change to code. weights.json says how much each cue does.
import { groupBy } from '../groups.ts';
import { isQuestion } from '../prompt-text.ts';
import { objectWeight } from './objects.ts';
import type { Reading, ReadOrder } from './reading.ts';
import { topicOf, wordsOf } from './topics.ts';
import { verbOf } from './verbs.ts';

function ofOrder(order: ReadOrder, leaning: number): string[] {
  const verb = verbOf(order.text);
  const word = verb?.word ?? order.text.split(' ', 1).join('');
  const strength = order.strength ?? verb?.strength ?? 'unknown';
  const object = Math.max(-2, Math.min(2, objectWeight(order.text.slice(word.length + 1), leaning)));
  const cues = [`verb:${word}`, `${strength}:${order.form}`, `${strength}:${object}`];
  return order.change ? [...cues, 'rules:change'] : cues;
}

const pairsOf = (words: string[]): string[] => words.map((word, i) => `${words[i - 1] ?? '^'} ${word}`);

/** "Hide the button" is `<sure> the <source>`, so that what holds for a word holds for its like. */
function classOf(word: string): string {
  const name = verbOf(word)?.strength ?? topicOf(word);
  return name ? `<${name}>` : word;
}

/** Three nouns of a program say more than one, and a fourth adds nothing. */
const countsOf = (classes: string[]): string[] =>
  [...groupBy(classes, (name) => name)].flatMap(([name, all]) =>
    name.startsWith('<') ? all.slice(0, 3).map((_, i) => `${name}:${i + 1}`) : [],
  );

/** Each with its share. Words have less in a long prompt, where they are many. */
export function cuesOf({ sentences, orders, leaning }: Reading): Map<string, number> {
  const words = sentences.flatMap(({ text }) => wordsOf(text));
  const classes = words.map(classOf);
  const wording = [...words, ...pairsOf(words), ...pairsOf(classes)];
  const shape = [
    'prompt:any',
    `leaning:${leaning}`,
    `length:${Math.min(6, Math.floor(Math.log2(words.length + 1)))}`,
    ...sentences.map(({ text }) => `${isQuestion(text) ? 'question' : 'sentence'}:${text.endsWith('?') ? '?' : '.'}`),
    ...orders.flatMap((order) => ofOrder(order, leaning)),
    ...countsOf(classes),
  ];
  const share = 3 / Math.sqrt(words.length);
  return new Map([...wording.map((cue) => [cue, share] as const), ...shape.map((cue) => [cue, 1] as const)]);
}
