import { expect, test } from 'vitest';
import { fit } from '../../scripts/intent/fit.mjs';

const example = (cue, isChange, source) => ({ cues: new Map([[cue, 1]]), isChange, counts: 1, source });
const fromPeople = (count, make) => Array.from({ length: count }, (_, person) => make(person)).flat();

test('a cue gets the sign of the label that it goes with, and none when it goes with both', () => {
  const weights = fit(
    fromPeople(30, (person) => [
      example('hide', true, person),
      example('explain', false, person),
      example('the', person % 2 === 0, person),
    ]),
  );
  expect(weights.get('hide')).toBeGreaterThan(1);
  expect(weights.get('explain')).toBeLessThan(-1);
  expect(weights.get('the')).toBeCloseTo(0);
});

test("a few people's own words get no weight, however often they use them", () => {
  const examples = [
    ...fromPeople(20, (person) => example('hide', true, person)),
    ...fromPeople(500, (i) => example('codename', true, i % 19)),
  ];
  expect([...fit(examples).keys()]).toEqual(['hide']);
});

test('a guess stands until the prompts say otherwise', () => {
  const guesses = new Map([
    ['tooltip', 0.8],
    ['explain', 0.8],
  ]);
  const weights = fit(
    fromPeople(200, (person) => example('explain', false, person)),
    guesses,
  );
  expect(weights.get('tooltip')).toBe(0.8);
  expect(weights.get('explain')).toBeLessThan(-1);
});
