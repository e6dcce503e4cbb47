// Keeps the user's place: the keyboard's focus, and what is in sight on a small screen.

import { useLayoutEffect, useRef } from "preact/hooks";

const canTakeFocus = (element: Element) =>
  element.matches("[tabindex], a, button, input, select, summary, textarea") &&
  element.getClientRects().length > 0;

/** When the element that has the focus goes, the nearest one around it that remains takes over. */
export function keepFocus(): void {
  let trail: HTMLElement[] = [];
  addEventListener("focusin", (event) => {
    trail = event.composedPath().filter((each) => each instanceof Element) as HTMLElement[];
  });
  const restore = () => {
    const [last] = trail;
    const isLost = [document.body, last].includes(document.activeElement as HTMLElement);
    if (!last || !isLost || canTakeFocus(last)) return;
    (trail.find(canTakeFocus) ?? document.querySelector("main"))?.focus({ preventScroll: true });
  };
  const changes = { subtree: true, childList: true, attributeFilter: ["hidden", "tabindex"] };
  new MutationObserver(restore).observe(document.body, changes);
}

/** A ref whose element is scrolled into sight whenever there is a new `result` in it. */
export function useInSight<Box extends HTMLElement>(result: unknown) {
  const box = useRef<Box>(null);
  useLayoutEffect(() => {
    if (!result || !box.current) return;
    const isTall = box.current.offsetHeight > innerHeight / 2;
    const { top } = box.current.getBoundingClientRect();
    // Of a long result, the beginning matters most.
    const block = isTall && top > innerHeight * 0.7 ? "start" : "nearest";
    box.current.scrollIntoView({ block });
  }, [result]);
  return box;
}
