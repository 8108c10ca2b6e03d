// Places a graph with dagre. Its JavaScript original is a fraction of the size of its Rust port.
import { graphlib, layout } from "@dagrejs/dagre";

type Point = [x: number, y: number];

/** `Puzzle` and `Placement` in the canvas crate describe these. */
type Puzzle = [isAcross: boolean, boxes: Point[], edges: [from: number, to: number, label: Point][]];
type Placement = [size: Point, centres: Point[], routes: [label: Point, points: Point[]][]];

function point({ x, y }: { x?: number; y?: number }): Point {
  return [Math.round(x ?? 0), Math.round(y ?? 0)];
}

export function place(puzzle: string): string {
  const [isAcross, boxes, edges] = JSON.parse(puzzle) as Puzzle;
  const graph = new graphlib.Graph({ multigraph: true });
  graph.setGraph({ rankdir: isAcross ? "LR" : "TB", nodesep: isAcross ? 12 : 20, edgesep: 12, ranksep: isAcross ? 64 : 56, marginx: 12, marginy: 12 });
  boxes.forEach(([width, height]: Point, index: number): unknown => graph.setNode(`${index}`, { width, height }));
  edges.forEach(([from, to, [width, height]], index: number): unknown => graph.setEdge(`${from}`, `${to}`, { width, height, labelpos: "c" }, `${index}`));
  layout(graph);
  const placement: Placement = [
    point({ x: graph.graph().width, y: graph.graph().height }),
    boxes.map((_: Point, index: number): Point => point(graph.node(`${index}`))),
    edges.map(([from, to], index: number): [Point, Point[]] => {
      const edge = graph.edge(`${from}`, `${to}`, `${index}`);
      return [point(edge), edge.points.map(point)];
    }),
  ];
  return JSON.stringify(placement);
}
