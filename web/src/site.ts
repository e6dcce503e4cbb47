import type { Runtime } from "./python/messages";

/** What a teacher has chosen. Python receives it whole. */
export interface Course {
  title: string;
  assignment: string;
  dialect: string;
  /** The files of a first visit. The first is the one that opens. */
  starters: Record<string, string>;
  /** A teacher's own assignment, by its files' paths; or nothing. */
  folder: Record<string, string>;
}

/** What the build writes into index.html. */
export interface Site {
  course: Course;
  runtime: Runtime;
  worker: string;
  assets: string[];
}

export const site: Site = JSON.parse(document.getElementById("site")?.textContent ?? "");
