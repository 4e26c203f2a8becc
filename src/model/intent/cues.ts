// What in a prompt speaks for or against a change to code. weights.json says how much each cue does.
import { isQuestion } from '../prompt-text.ts';
import { objectWeight } from './objects.ts';
import type { Reading, ReadOrder } from './reading.ts';
import { topicOf, wordsOf } from './topics.ts';
import { verbOf } from './verbs.ts';

function ofOrder(order: ReadOrder, leaning: number): string[] {
  if (order.isDoubtful) return order.change ? ['rules:doubtful', `doubtful:${order.form}`] : [];
  const verb = verbOf(order.text);
  const word = verb?.word ?? order.text.split(' ', 1).join('');
  const strength = order.strength ?? verb?.strength ?? 'unknown';
  const object = Math.max(-2, Math.min(2, objectWeight(order.text.slice(word.length + 1), leaning)));
  const cues = [`verb:${word}`, `${strength}:${order.form}`, `${strength}:${object}`];
  return order.change ? [...cues, 'rules:change', `change:${order.form}`] : cues;
}

/** An identifier or a file counts by its kind, whatever its name. */
const unnamed = (word: string): string => (/^[a-z'-]+$|^it_$/.test(word) ? word : `<${topicOf(word) ?? 'name'}>`);

const pairsOf = (words: string[]): string[] => words.map((word, i) => `${words[i - 1] ?? '^'} ${word}`);

/** Each with its share. Words have less in a long prompt, where they are many. */
export function cuesOf({ sentences, orders, leaning }: Reading): Map<string, number> {
  const words = sentences.flatMap(({ text }) => wordsOf(text)).map(unnamed);
  const wording = [...words, ...pairsOf(words)];
  const shape = [
    'prompt:any',
    `leaning:${leaning}`,
    `length:${Math.min(6, Math.floor(Math.log2(words.length + 1)))}`,
    ...sentences.map(({ text }) => `${isQuestion(text) ? 'question' : 'sentence'}:${text.endsWith('?') ? '?' : '.'}`),
    ...orders.flatMap((order) => ofOrder(order, leaning)),
  ];
  const share = 3 / Math.sqrt(words.length);
  return new Map([...wording.map((cue) => [cue, share] as const), ...shape.map((cue) => [cue, 1] as const)]);
}
