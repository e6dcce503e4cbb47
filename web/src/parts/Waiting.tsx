import { heldUp, running } from "../python/client";

export function Waiting() {
  const what = heldUp.value.length ? `Scheme, which is still ${running.value}` : "Scheme";
  return <p class="empty working">Waiting for {what}</p>;
}
