// What passes between the page and its worker. Requests, replies and events are JSON text.

export interface Runtime {
  pyodide: string;
  wheels: string[];
  bytes: number;
}

export interface Start {
  runtime: Runtime;
  course: string;
  lock: string;
  memory: SharedArrayBuffer | undefined;
}

export type FromWorker =
  | { type: "downloaded"; fraction: number }
  | { type: "ready" }
  | { type: "event"; json: string }
  | { type: "reading" }
  | { type: "reply"; json: string }
  | { type: "died"; cause: string };
