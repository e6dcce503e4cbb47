import { h } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Scene, Shape } from "../python/protocol";
import { aimedAt, centreOf, lineBetween } from "./aiming";

interface Props {
  scene: Scene;
  move?(name: string): void;
}

/** Draws any game's shapes. It knows no game: a shape that has a move is a button. */
export function Board({ scene: { width, height, shapes, summary }, move }: Props) {
  const board = useRef<SVGSVGElement>(null);
  const isByKeyboard = useRef(false);
  const [firstPoint, setFirstPoint] = useState<Shape>();
  const [target, setTarget] = useState<Shape>();
  const [advice, setAdvice] = useState("");
  const hasPoints = move && shapes.some(({ look }) => look === "point");
  const isAiming = hasPoints && shapes.some((shape) => shape.move);
  useLayoutEffect(() => {
    setFirstPoint(undefined);
    setAdvice("");
    // The shape that was pressed has left the focus on the board, for the next turn's first move.
    if (isByKeyboard.current && board.current?.contains(document.activeElement)) {
      board.current.querySelector<SVGElement>("[role=button]")?.focus();
    }
  }, [shapes]);

  const pressable = (name: string) => ({
    role: "button",
    tabindex: 0,
    "aria-label": name,
    onClick(event: Event) {
      event.stopPropagation();
      isByKeyboard.current = false;
      move?.(name);
    },
    onKeyDown(event: KeyboardEvent) {
      if (event.key !== "Enter" && event.key !== " ") return;
      event.preventDefault();
      if (event.repeat) return;
      isByKeyboard.current = true;
      board.current?.focus({ preventScroll: true });
      move?.(name);
    },
  });
  /** With a point chosen, only another point counts, and stands for the line between the two. */
  const aim = ({ clientX, clientY }: MouseEvent) => {
    const inverse = board.current?.getScreenCTM()?.inverse();
    const found = aimedAt(shapes, new DOMPoint(clientX, clientY).matrixTransform(inverse));
    if (!firstPoint) return found;
    const isOtherPoint =
      typeof found === "object" && found.look === "point" && found !== firstPoint;
    return isOtherPoint ? lineBetween(shapes, [firstPoint, found].map(centreOf)) : undefined;
  };
  const aiming = {
    onPointerMove(event: PointerEvent) {
      const found = event.pointerType === "mouse" ? aim(event) : undefined;
      setTarget(found === "unclear" ? undefined : found);
    },
    onPointerLeave: () => setTarget(undefined),
    onClick(event: MouseEvent) {
      const found = aim(event);
      isByKeyboard.current = false;
      setFirstPoint(undefined);
      setAdvice("");
      if (found === "unclear") setAdvice("Edges meet there. Choose two points instead.");
      else if (found?.move) move?.(found.move);
      else if (found?.tag === "line") setAdvice("That edge is taken.");
      else if (found) {
        setFirstPoint(found);
        setAdvice("Now choose the other point.");
      }
    },
  };
  const drawn = (shape: Shape, index: number) => {
    const { tag, look, geometry, text } = shape;
    const state = shape === firstPoint ? " chosen" : shape === target ? " aimed" : "";
    const button = move && shape.move && pressable(shape.move);
    const key = shape.move ?? index;
    return h(tag as string, { key, class: look + state, ...geometry, ...button }, text);
  };
  return (
    <>
      <svg
        class={isAiming ? "board aiming" : "board"}
        role={move ? "group" : "img"}
        aria-label={summary}
        tabindex={move && -1}
        viewBox={`0 0 ${width} ${height}`}
        style={{ maxWidth: `${Math.min(width * 1.3, (500 * width) / height)}px` }}
        ref={board}
        {...(isAiming && aiming)}
      >
        {shapes.map(drawn)}
      </svg>
      {hasPoints && (
        <p class="advice" role="status">
          {advice}
        </p>
      )}
    </>
  );
}
