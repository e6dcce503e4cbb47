import { signal } from "@preact/signals";

/** A sentence that stays above every view until it is dismissed. */
export const notice = signal("");
