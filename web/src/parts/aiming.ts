// What a pointer means on a board of points and lines. Lines cross, so a hit on one settles nothing.

import type { Shape } from "../python/protocol";

export interface Spot {
  x: number;
  y: number;
}

/** In the scene's own units. A line must be the nearest by `CLEARLY` to be the one meant. */
const [POINT_REACH, LINE_REACH, CLEARLY] = [30, 18, 7];

const apart = (a: Spot, b: Spot) => Math.hypot(a.x - b.x, a.y - b.y);
export const centreOf = ({ geometry: { cx = 0, cy = 0 } }: Shape): Spot => ({ x: cx, y: cy });
const endsOf = ({ geometry: { x1 = 0, y1 = 0, x2 = 0, y2 = 0 } }: Shape): [Spot, Spot] => [
  { x: x1, y: y1 },
  { x: x2, y: y2 },
];

function distance(spot: Spot, line: Shape): number {
  const [a, b] = endsOf(line);
  const along = ((spot.x - a.x) * (b.x - a.x) + (spot.y - a.y) * (b.y - a.y)) / apart(a, b) ** 2;
  const part = Math.max(0, Math.min(1, along));
  return apart(spot, { x: a.x + part * (b.x - a.x), y: a.y + part * (b.y - a.y) });
}

const joins = (line: Shape, ends: Spot[]) =>
  ends.every((end) => endsOf(line).some((own) => apart(own, end) < 1));

/** The line between two points. Of several that lie there, it is the one with a move. */
export function lineBetween(shapes: Shape[], ends: Spot[]): Shape | undefined {
  const lines = shapes.filter((shape) => shape.tag === "line" && joins(shape, ends));
  return lines.find(({ move }) => move) ?? lines[0];
}

/** The point or the line that is meant, "unclear" if lines are about as near, or else nothing. */
export function aimedAt(shapes: Shape[], spot: Spot): Shape | "unclear" | undefined {
  const isNear = (shape: Shape) => apart(centreOf(shape), spot) <= POINT_REACH;
  const point = shapes.find((shape) => shape.look === "point" && isNear(shape));
  if (point) return point;
  const lines = shapes.filter(({ tag }) => tag === "line");
  const [nearest, ...others] = lines.sort((a, b) => distance(spot, a) - distance(spot, b));
  if (!nearest || distance(spot, nearest) > LINE_REACH) return undefined;
  const rival = others.find((line) => !joins(line, endsOf(nearest)));
  const isClear = !rival || distance(spot, rival) - distance(spot, nearest) >= CLEARLY;
  return isClear ? lineBetween(shapes, endsOf(nearest)) : "unclear";
}
