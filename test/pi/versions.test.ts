import { expect, onTestFinished, test, vi } from 'vitest';
import stint from '../../src/extensions/pi/stint.ts';

vi.mock('@earendil-works/pi-coding-agent', () => ({ VERSION: '0.87.0' }));

test('an older pi starts without stint and says so, but does not run unattended', async () => {
  const told = vi.spyOn(console, 'error').mockImplementation(() => {});
  await stint({});
  expect(told).toHaveBeenCalledWith(expect.stringContaining('needs pi 1.3 or later'));
  vi.stubEnv('STINT_ALLOWED_COMMANDS', '[]');
  onTestFinished(vi.unstubAllEnvs);
  await expect(stint({})).rejects.toThrow('needs pi 1.3 or later');
});
