import { computed, signal } from "@preact/signals";

export const VIEWS = {
  code: "Code",
  check: "Check my work",
  watch: "Watch my search",
  rate: "Rate my evaluation",
  prune: "Pruning",
  play: "Play",
};
export type View = keyof typeof VIEWS;

function named(): View {
  const name = location.hash.slice(1);
  return Object.hasOwn(VIEWS, name) ? (name as View) : "code";
}

export const view = signal(named());
addEventListener("hashchange", () => {
  view.value = named();
});

export const hasEditor = computed(() => view.value === "code" || view.value === "check");

export const windowWidth = signal(innerWidth);
addEventListener("resize", () => {
  windowWidth.value = innerWidth;
});

export function go(to: View): void {
  if (view.value !== to) location.hash = to;
  view.value = to;
}
