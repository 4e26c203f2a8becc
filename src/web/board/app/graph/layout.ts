// Places a directed graph in columns, so that every arrow points to the right unless it closes a loop.
import { groupBy } from '../../../../model/groups.ts';

export type Edge<Node> = { from: Node; to: Node };

export const NODE = { width: 216, height: 58 };
const GAP = { x: 56, y: 14 };

interface Slot {
  column: number;
  y: number;
  /** 0 where an edge only passes through the column. */
  height: number;
  sources: Slot[];
}

export interface Layout<Node, E> {
  width: number;
  height: number;
  nodes: { node: Node; x: number; y: number }[];
  edges: { edge: E; path: string }[];
}

const byEnds = <Node, E extends Edge<Node>>(edges: E[]) => ({
  outgoing: groupBy(edges, ({ from }) => from),
  incoming: groupBy(edges, ({ to }) => to),
});

/** The parts that are joined to each start, nearest nodes first. A part is cut at `max` nodes. */
export function connectedParts<Node, E extends Edge<Node>>(starts: Node[], edges: E[], max: number) {
  const { outgoing, incoming } = byEnds<Node, E>(edges);
  const seen = new Set<Node>();
  return starts.flatMap((start) => {
    if (seen.has(start) || !(outgoing.has(start) || incoming.has(start))) return [];
    const all = new Set([start]);
    for (const node of all) {
      seen.add(node);
      for (const { to } of outgoing.get(node) ?? []) all.add(to);
      for (const { from } of incoming.get(node) ?? []) all.add(from);
    }
    const kept = new Set([...all].slice(0, max));
    const own = [...kept].flatMap((node) => outgoing.get(node) ?? []).filter(({ to }) => kept.has(to));
    return { nodes: [...kept], edges: own, left: all.size - kept.size };
  });
}

/** One further than the furthest that it follows. A loop made by hand ends where it repeats. */
function columnsOf<Node>(nodes: Node[], edges: Edge<Node>[]): Map<Node, number> {
  const { outgoing, incoming } = byEnds<Node, Edge<Node>>(edges);
  const columns = new Map<Node, number>();
  function place(node: Node): number {
    if (!columns.has(node)) {
      columns.set(node, -1);
      columns.set(node, Math.max(0, ...(incoming.get(node) ?? []).map(({ from }) => place(from) + 1)));
    }
    return columns.get(node) ?? 0;
  }
  nodes.forEach(place);
  // One that follows nothing stands right before what it leads to.
  for (const node of nodes.filter((each) => !incoming.has(each) && outgoing.has(each)))
    columns.set(node, Math.min(...(outgoing.get(node) ?? []).map(({ to }) => place(to))) - 1);
  return columns;
}

const left = ({ column }: Slot): number => column * (NODE.width + GAP.x);
const middle = ({ y, height }: Slot): number => y + height / 2;

/** Each as near to the middle of its sources as those above it allow. */
function stack(slots: Slot[]): void {
  const wish = ({ sources }: Slot) => sources.reduce((sum, each) => sum + middle(each), 0) / sources.length;
  const led = slots.filter(({ sources }) => sources.length > 0).sort((a, b) => wish(a) - wish(b));
  let top = 0;
  for (const slot of [...led, ...slots.filter(({ sources }) => sources.length === 0)]) {
    slot.y = Math.max(top, (wish(slot) || 0) - slot.height / 2);
    top = slot.y + slot.height + GAP.y;
  }
}

function pathThrough(slots: Slot[]): string {
  const steps = slots.map((slot, at) => {
    const [before, x, y] = [slots[at - 1], left(slot), middle(slot)];
    if (!before) return `M${x + NODE.width} ${y}`;
    const curve = `C${left(before) + NODE.width + GAP.x / 2} ${middle(before)} ${x - GAP.x / 2} ${y} ${x - 8} ${y}`;
    return `${curve}H${slot.height ? x - 3 : x + NODE.width}`;
  });
  return steps.join('');
}

export function layOut<Node, E extends Edge<Node>>(nodes: Node[], edges: E[]): Layout<Node, E> {
  const columns: Slot[][] = [];
  function slotIn(column: number, height: number): Slot {
    const slot = { column, y: 0, height, sources: [] };
    columns[column] ??= [];
    columns[column].push(slot);
    return slot;
  }
  const slots = new Map([...columnsOf(nodes, edges)].map(([node, column]) => [node, slotIn(column, NODE.height)]));
  const routes = edges.map((edge) => {
    const route = [slots.get(edge.from) ?? []].flat();
    const end = slots.get(edge.to);
    for (let last = route[0]; last && end && route.at(-1) !== end; last = route.at(-1)) {
      const next = last.column + 1 < end.column ? slotIn(last.column + 1, 0) : end;
      if (next.column > last.column) next.sources.push(last);
      route.push(next);
    }
    return { edge, route };
  });
  columns.forEach(stack);
  return {
    width: columns.length * (NODE.width + GAP.x) - GAP.x,
    height: columns.flat().reduce((most, { y, height }) => Math.max(most, y + height + 1), 0),
    nodes: [...slots].map(([node, slot]) => ({ node, x: left(slot), y: slot.y })),
    edges: routes.map(({ edge, route }) => ({ edge, path: pathThrough(route) })),
  };
}
