// The data that schemely/frontends/browser takes and gives.

export type Solutions = "auto" | "off" | "on";

/** One version of all the files. `name` is the one to run. */
export interface Work {
  name: string;
  files: Record<string, string>;
  solutions: Solutions;
}

export interface Place {
  file: string;
  line: number;
  from: number;
  to: number;
}

export interface Call {
  title: string;
  place: Place | null;
  variables: { name: string; text: string }[];
  /** How many calls are left out after this one. */
  folded: number;
}

export interface Standing {
  prompt: string;
  isAtBreakpoint: boolean;
  oursAreOn: boolean;
  owners: Record<string, "yours" | "ours" | "unwritten" | "missing">;
}

export interface ErrorReport {
  type: "error";
  place: Place | null;
  calls: Call[];
  hint: { text: string; place: Place | null } | null;
  restarts: string[];
  /** What has failed, if it is worth stepping through. */
  expression: string | null;
}

export interface Pause {
  type: "pause";
  reason: string;
  pending: string | null;
  place: Place | null;
  calls: Call[];
  /** The line to enter for each way on. */
  moves: Record<string, string>;
}

export type Look = "plain" | "value" | "error" | "note";

/** What the REPL shows. */
export type Entry =
  | { type: "text"; text: string; look: Look }
  | { type: "picture"; svg: string; text: string }
  | { type: "typed"; prompt: string; text: string }
  | { type: "fresh"; text: string }
  | ErrorReport;

export type PageEvent =
  | Entry
  | Pause
  | { type: "loaded"; file: string }
  | { type: "marking"; names: string[] }
  | { type: "marked"; problem: Problem }
  | { type: "resumed" }
  | { type: "stopped" }
  | { type: "restarted"; cause: string };

export interface Failure {
  example: string;
  expected: string;
  actual: string;
  reason: string;
  cause: string;
  isSearch: boolean;
}

export interface Check {
  title: string;
  points: string;
  isFull: boolean;
  failure: Failure | null;
}

export interface Problem {
  name: string;
  points: string;
  isFull: boolean;
  isAttempted: boolean;
  checks: Check[];
}

export interface Marks {
  points: string;
  isFull: boolean;
  notes: string[];
  problems: Problem[];
}

export interface Branch {
  children: number[];
  isMax: boolean;
}

/** The next three are those of schemely/course/examiner/feedback/explanation.py. */
export interface SearchNode {
  parent: number | null;
  children: number[];
  hidden: number;
  state: string;
  player: string;
  value: string;
  is_leaf: boolean;
  is_wasted: boolean;
  is_on_line: boolean;
}

export interface SearchStep {
  kind: "enters" | "checks" | "peeks" | "leaves";
  node: number;
  alpha: string;
  beta: string;
  value: string;
  is_bound: boolean;
  skipped: number[];
  text: string;
}

export interface Explanation {
  call: string;
  result: string;
  summary: string;
  /** Empty if nothing is wrong. */
  kind: string;
  verdict: string;
  cause: string;
  /** A smaller call that fails, and what goes wrong in it; or nothing. */
  example: string[];
  remarks: string[];
  prunes: boolean;
  nodes: SearchNode[];
  steps: SearchStep[];
  wrong_node: number | null;
  wrong_step: number | null;
  /** What the search gave for the wrong node, if its value is the fault. */
  given: string;
}

export interface Search {
  whose: string;
  notes: string[];
  /** The forms that came before the call. */
  preamble: string;
  explanation: Explanation;
}

export type TreeChoice = { text: string } | { seed: number; depth: number; branching: number };

export interface ExerciseNode extends Branch {
  name: string;
  leaf: { number: number; value: string } | null;
}

export interface Attempt {
  tree: TreeChoice;
  order: string;
  values: Record<number, string>;
  struck: number[];
}

export interface Marking {
  verdict: string;
  tally: string;
  mistakes: { nodes: number[]; hint: string; explanation: string }[];
}

export interface Game {
  name: string;
  title: string;
  howToPlay: string;
  sides: string[];
  opponents: string[];
  /** The opponent that shows most of the student's work, if any does. */
  own: number | null;
  settingName: string;
  setting: string;
}

export interface Match {
  game: string;
  setting: string;
  side: number;
  opponent: number;
  moves: string[];
}

export interface Shape {
  tag: "circle" | "rect" | "line" | "text";
  look: string;
  geometry: Record<string, number>;
  text: string;
  move: string | null;
}

export interface Scene {
  width: number;
  height: number;
  shapes: Shape[];
  summary: string;
}

export interface Position {
  scene: Scene;
  status: string;
  isOpponentsTurn: boolean;
  /** Legal moves that have no shape, such as a pass. */
  otherMoves: string[];
  /** How many moves are left after an undo. */
  undo: number | null;
  listing: string | null;
}

/** The Report of schemely/course/games/othello/rating_report.py. */
export interface Rating {
  loss: number;
  stages: Record<string, number>;
  ladder: [string, number][];
  place: number;
  remarks: string[];
  mistakes: { scene: Scene; remarks: string[] }[];
}

/** What comes back for a request. A student's program that fails or is stopped has a `report`. */
export interface Reply {
  answer?: unknown;
  refusal?: string;
  stopped?: boolean;
  report?: ErrorReport;
  said?: string;
}

export interface Requests {
  standing(details: { work: Work }): Standing;
  run(details: { work: Work }): Standing;
  define(details: { work: Work; example?: string }): Standing;
  evaluate(details: { work: Work; text: string }): Standing;
  open(details: { name: string; contents: string }): string;
  complete(details: { work: Work; prefix: string }): {
    label: string;
    detail?: string;
    info?: string;
  }[];
  lint(details: { work: Work }): { from: number; to: number; message: string }[];
  check(details: { work: Work }): Marks;
  searches(details: { work: Work }): { title: string; call: string }[];
  watch(details: { work: Work; call: string }): Search;
  rate(details: { work: Work }): Rating;
  exercise(details: { tree: TreeChoice }): ExerciseNode[];
  mark(details: Attempt): { values: Marking; pruned: Marking };
  games(details: { work: Work }): Game[];
  position(details: { match: Match }): Position;
  reply(details: { work: Work; match: Match }): { move: string; said: string };
}
