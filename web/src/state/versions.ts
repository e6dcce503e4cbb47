// Every result belongs to one version of the files. This compares such a version with the present.

import { diff } from "@codemirror/merge";
import type { Place, Work } from "../python/protocol";
import { files } from "./files";

export type Version = Work["files"];

/** Bounds the time that a comparison of two very different texts takes. */
export const DIFFING = { scanLimit: 5000 };

/** The names of its files that have since been changed or removed. */
export const changedSince = (version: Version) =>
  Object.keys(version).filter((name) => version[name] !== files.value[name]);

/** Where a place has got to, unless its file has gone. */
export function placeNow(place: Place, version: Version): Place | undefined {
  const [before, now] = [version[place.file], files.value[place.file]];
  if (before === undefined || now === undefined) return undefined;
  const changes = diff(before, now, DIFFING);
  // What is typed at either end of the place is no part of it.
  const moved = (at: number, isEnd: boolean) => {
    const last = changes.findLast(({ fromA }) => (isEnd ? fromA < at : fromA <= at));
    if (!last) return at;
    return at < last.toA ? (isEnd ? last.toB : last.fromB) : at - last.toA + last.toB;
  };
  const from = moved(place.from, false);
  return { ...place, from, to: Math.max(from, moved(place.to, true)) };
}
