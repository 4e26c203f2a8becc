import { doctor } from '../../actions/admin/doctor.ts';
import { keepHeapSmall } from '../../system/heap.ts';
import { command } from '../command.ts';
import { paint } from '../output.ts';
import { table } from '../table.ts';

const MARKS = {
  ok: paint.green('ok'),
  note: paint.yellow('note'),
  fault: paint.red('fault'),
  fixed: paint.green('fixed'),
};

export default command<{ fix?: boolean }>({
  summary: 'Check the desk, the settings and the hooks',
  options: [['--fix', 'mend what can be mended without losing anything']],
  examples: ['stint doctor --fix'],
  async run({ ctx, options }) {
    await keepHeapSmall();
    const results = await doctor(ctx, !!options.fix);
    return {
      data: results,
      text: table(results.map(({ level, text, hint }) => [MARKS[level], hint ? `${text}  ${paint.dim(hint)}` : text])),
      exitCode: Number(results.some(({ level }) => level === 'fault')),
    };
  },
});
