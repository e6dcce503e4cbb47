import { isReading } from "../python/client";

export function Waiting() {
  return isReading.value ? (
    <p class="callout">Your program is waiting for you under Code. Finish it, or press Stop.</p>
  ) : (
    <p class="empty working">Waiting for Scheme</p>
  );
}
