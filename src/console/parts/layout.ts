import { Graph, layout, type Point } from '@dagrejs/dagre';

export interface Dot {
  id: string;
  label: string;
  tone?: 'focus' | 'good' | 'bad' | 'literal';
  /** Makes the label a link. */
  href?: string;
  /** How many more neighbours it has, and how to show some. */
  more?: { count?: number; show(): void };
}

export interface Arrow {
  from: string;
  to: string;
  label: string;
  isDashed?: boolean;
}

export interface Layout {
  width: number;
  height: number;
  dots: (Dot & Point & { width: number; height: number })[];
  arrows: (Arrow & Point & { path: string })[];
}

const [HEIGHT, MAX_WIDTH, BUTTON] = [32, 220, 30];
const ruler = document.createElement('canvas').getContext('2d')!;

function widthOf(text: string, font: string): number {
  ruler.font = `${font} ${getComputedStyle(document.body).fontFamily}`;
  return Math.min(MAX_WIDTH, Math.ceil(ruler.measureText(text).width));
}

export const moreLabel = (count?: number): string => `+${count ? count.toLocaleString('en') : ''}`;

/** Lays a graph out from left to right, with room for each label. */
export function layOut(dots: Dot[], arrows: Arrow[]): Layout {
  const graph = new Graph({ multigraph: true }).setGraph({ rankdir: 'LR', nodesep: 10, edgesep: 10, ranksep: 76 });
  // The library keeps ids as an object's keys, which users' labels must not become.
  const ids = new Map(dots.map(({ id }, at) => [id, `n${at}`]));
  for (const { id, label, more } of dots) {
    const button = more ? Math.max(BUTTON, widthOf(moreLabel(more.count), '600 12px') + 16) : 0;
    graph.setNode(ids.get(id)!, { width: widthOf(label, '600 13px') + 28 + button, height: HEIGHT });
  }
  const edges = arrows.map(({ from, to }, at) => ({ v: ids.get(from)!, w: ids.get(to)!, name: `e${at}` }));
  for (const [at, edge] of edges.entries())
    graph.setEdge(edge, { width: widthOf(arrows[at].label, '12px') + 8, height: 18, labelpos: 'c' });
  layout(graph);

  const boxOf = (id: string): Layout['dots'][number] => graph.node(id) as Layout['dots'][number];
  const side = (id: string, toward: Point): Point => {
    const { x, y, width } = boxOf(id);
    return { x: x + (Math.sign(toward.x - x) * width) / 2, y };
  };
  // An arrow runs level through a column of labels, so that it crosses none of them.
  const columns = new Map<number, number>();
  for (const { x, width } of edges.map((edge) => graph.edge(edge) as Point & { width: number }))
    columns.set(x, Math.max(width / 2, columns.get(x) ?? 0));
  const level = ({ x, y }: Point, heading: number): Point[] =>
    [-heading, heading].map((sign) => ({ x: x + sign * (columns.get(x) ?? 0), y }));
  const { width, height } = graph.graph() as { width: number; height: number };
  return {
    width,
    height,
    dots: dots.map((dot) => ({ ...boxOf(ids.get(dot.id)!), ...dot })),
    arrows: edges.map((edge, at) => {
      const { points, x, y } = graph.edge(edge) as Point & { points: Point[] };
      if (edge.v === edge.w) return { ...arrows[at], ...loopAt(boxOf(edge.v), y) };
      const between = points.slice(1, -1).flatMap((point) => level(point, Math.sign(points.at(-1)!.x - points[0].x)));
      const way = [side(edge.v, between[0]), ...between, side(edge.w, between.at(-1)!)];
      return { ...arrows[at], x, y, path: curveThrough(way) };
    }),
  };
}

/** From a dot back to itself, with its label at the height `y`. */
function loopAt(dot: Point, y: number): Point & { path: string } {
  const rim = dot.y + (Math.sign(y - dot.y) * HEIGHT) / 2;
  const far = rim + (4 / 3) * (y - rim);
  return {
    x: dot.x,
    y,
    path: `M${dot.x - 14},${rim}C${dot.x - 110},${far} ${dot.x + 110},${far} ${dot.x + 14},${rim}`,
  };
}

const curveThrough = (points: Point[]): string =>
  points
    .map(({ x, y }, at) => {
      if (at === 0) return `M${x},${y}`;
      const last = points[at - 1];
      const middle = (last.x + x) / 2;
      return `C${middle},${last.y} ${middle},${y} ${x},${y}`;
    })
    .join('');
