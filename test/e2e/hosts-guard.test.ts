import { describe, expect, test } from 'vitest';
import { agentBox } from '../support/agents.ts';
import { GUARD_CASES } from '../support/guard-cases.ts';

describe.each(['codex', 'gemini', 'opencode'])('%s', (host) => {
  test.for(GUARD_CASES)('%s', ([, play]) => play(host));
});

test('opencode: `run` is known to leave at its first stop, also after an option with a value', async () => {
  const { box, model, agent } = await agentBox('opencode');
  const { id } = box.json('new', 'Fix login');
  model.add(agent.todos([{ content: 'Test the timer', status: 'pending' }]), 'That much is in.');
  await box.start('do', id, '--host', 'opencode', '--', '--log-level', 'ERROR', 'run', 'Go on');
  expect(box.stint('guard')).toContain('its host cannot go on with this run');
});
