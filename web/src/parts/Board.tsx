import { h } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Position, Shape } from "../python/protocol";

interface Props {
  scene: Position["scene"];
  move(name: string): void;
}

/** Draws any game's shapes. It knows no game: a shape that has a move is a button. */
export function Board({ scene: { width, height, shapes, summary }, move }: Props) {
  const board = useRef<SVGSVGElement>(null);
  const isByKeyboard = useRef(false);
  // The shape that was pressed is a button no longer, so the focus goes on to the next turn's.
  useLayoutEffect(() => {
    const first = board.current?.querySelector<SVGElement>("[role=button]");
    if (first && isByKeyboard.current) first.focus();
    if (first) isByKeyboard.current = false;
  }, [shapes]);
  const pressable = (name: string) => ({
    role: "button",
    tabindex: 0,
    "aria-label": name,
    onClick: () => move(name),
    onKeyDown(event: KeyboardEvent) {
      if (event.key !== "Enter" && event.key !== " ") return;
      event.preventDefault();
      isByKeyboard.current = true;
      move(name);
    },
  });
  const drawn = ({ tag, look, geometry, text, move }: Shape) =>
    h(tag as string, { class: look, ...geometry, ...(move && pressable(move)) }, text);
  return (
    // biome-ignore lint/a11y/useSemanticElements: a drawing cannot be a fieldset.
    <svg
      class="board"
      role="group"
      aria-label={summary}
      viewBox={`0 0 ${width} ${height}`}
      style={{ maxWidth: `${Math.min(width * 1.3, (500 * width) / height)}px` }}
      ref={board}
    >
      {shapes.map(drawn)}
    </svg>
  );
}
