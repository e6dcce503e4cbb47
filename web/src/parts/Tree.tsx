import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Branch } from "../python/protocol";
import { windowWidth } from "../state/view";

interface Props {
  label: string;
  nodes: Branch[];
  /** The width that a leaf gets, and the height that a level does. */
  pitch: [number, number];
  /** Whether leaves stand on three stairs, which lets them be narrower than they are drawn. */
  staggers?: boolean;
  /** The node to bring into sight. Without one, the tree stays where it is. */
  focus?: number | undefined;
  /** Nodes that the overview points out. */
  landmarks?: Record<string, number | null | undefined>;
  edgeLook(child: number): string;
  draw(node: number): ComponentChildren;
}

interface Spot {
  node: number;
  parent?: Spot;
  depth: number;
  x: number;
  y: number;
  drop: number;
  isLeaf: boolean;
}

const [MARGIN, TOP, STAIR] = [52, 44, 38];

/** Leaves stand side by side, and a parent over the middle of its children. */
function layOut({ nodes, pitch: [across, down], staggers }: Props): Spot[] {
  const spots: Spot[] = [];
  let leaves = 0;
  const place = (node: number, depth: number, parent?: Spot): number => {
    const children = nodes[node]?.children ?? [];
    const isLeaf = children.length === 0;
    const drop = staggers && isLeaf ? STAIR * (leaves % 3) : 0;
    const spot = { node, parent, depth, x: 0, y: TOP + depth * down, drop, isLeaf };
    const xs = children.map((child) => place(child, depth + 1, spot));
    spot.x = isLeaf ? MARGIN + across * (leaves++ + 0.5) : ((xs[0] ?? 0) + (xs.at(-1) ?? 0)) / 2;
    spots.push(spot);
    return spot.x;
  };
  place(0, 0);
  // Tab goes through the levels from the bottom up, as the work does, and then through the leaves.
  return spots.sort((a, b) => +a.isLeaf - +b.isLeaf || (a.isLeaf ? 0 : b.depth - a.depth));
}

export function Tree(props: Props) {
  const { label, nodes, pitch, focus, landmarks = {}, edgeLook, draw } = props;
  const frame = useRef<HTMLElement>(null);
  const spots = layOut(props);
  const width = Math.max(...spots.map(({ x }) => x)) + Math.max(pitch[0] / 2 + 8, 24);
  const height = Math.max(...spots.map(({ y, drop }) => y + drop)) + TOP;
  const levels = new Map(spots.flatMap((s) => (s.isLeaf ? [] : [[s.y, nodes[s.node]?.isMax]])));
  const spotOf = (wanted: unknown) => spots.find(({ node }) => node === wanted);
  const { x = 0, y = 0 } = spotOf(focus ?? 0) ?? {};
  const [left, setLeft] = useState(0);
  const placedAt = useRef(0);
  useLayoutEffect(() => {
    if (focus === undefined && placedAt.current === width) return;
    placedAt.current = width;
    const box = frame.current;
    const centred = (at: number, start: number, size: number) =>
      at > start + 90 && at < start + size - 90 ? start : at - size / 2;
    box?.scrollTo(
      centred(x, box.scrollLeft, box.clientWidth),
      centred(y, box.scrollTop, box.clientHeight),
    );
  }, [x, y, width]);
  const inSight = frame.current?.clientWidth ?? windowWidth.value;
  const scrollTo = ({ currentTarget, clientX, buttons }: PointerEvent) => {
    const box = (currentTarget as Element).getBoundingClientRect();
    const at = ((clientX - box.left) / box.width) * width;
    if (buttons) frame.current?.scrollTo({ left: at - inSight / 2 });
  };
  const overview = width > 1.3 * windowWidth.value && (
    <svg
      class="overview"
      aria-hidden="true"
      viewBox={`0 0 ${width} ${height}`}
      preserveAspectRatio="none"
      onPointerDown={scrollTo}
      onPointerMove={scrollTo}
    >
      <rect x={left} width={inSight} height={height} />
      {spots.map(
        ({ node, parent, x, y }) =>
          parent && (
            <path key={node} class={edgeLook(node)} d={`M${parent.x} ${parent.y}L${x} ${y}`} />
          ),
      )}
      {Object.entries(landmarks).map(([look, node]) => {
        const spot = spotOf(node);
        return spot && <path key={look} class={`landmark ${look}`} d={`M${spot.x} ${spot.y}h0`} />;
      })}
    </svg>
  );
  return (
    <>
      {overview}
      <section
        class="tree"
        aria-label={label}
        // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it.
        tabIndex={0}
        ref={frame}
        onScroll={({ currentTarget }) => setLeft(currentTarget.scrollLeft)}
      >
        <div style={{ width: `${width}px`, height: `${height}px` }}>
          <svg width={width} height={height} aria-hidden="true">
            {spots.map(
              ({ node, parent, x, y, drop }) =>
                parent && (
                  <path
                    key={node}
                    class={edgeLook(node)}
                    d={`M${parent.x} ${parent.y + 12}L${x} ${y - 18}v${drop + 6}`}
                  />
                ),
            )}
          </svg>
          {spots.map(({ node, x, y, drop }) => (
            <div key={node} class="spot" style={{ left: `${x}px`, top: `${y + drop}px` }}>
              {draw(node)}
            </div>
          ))}
          <div class="levels" aria-hidden="true">
            {[...levels].map(([y, isMax]) => (
              <span key={y} class={isMax ? "max" : "min"} style={{ top: `${y - height}px` }}>
                {isMax ? "MAX" : "MIN"}
              </span>
            ))}
          </div>
        </div>
      </section>
    </>
  );
}
