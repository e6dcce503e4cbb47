// Puts requests to the worker one at a time, stops them, and replaces a worker that has died.

import { computed, signal } from "@preact/signals";
import { site } from "../site";
import { Mailbox } from "./mailbox";
import type { FromWorker, Start } from "./messages";
import type { PageEvent, Reply, Requests, Work } from "./protocol";

/** Why a request has no answer, with what the student's program had done by then. */
export class Refusal extends Error {
  constructor(
    message: string,
    readonly reply: Reply = {},
  ) {
    super(message);
  }
}
export class Stopped extends Refusal {}

/** In the order in which they are sent. Only a program can be stopped. */
const KINDS = ["question", "urgent program", "program", "background"] as const;

interface Job {
  request: keyof Requests;
  details: { work?: Work };
  kind: (typeof KINDS)[number];
  /** What it does, as in "checking hw4.scm". */
  title: string;
  /** Why it is being stopped, if it is. */
  ending?: string;
  resolve(answer: never): void;
  reject(reason: Refusal): void;
}

// Python asks nicely at the first signal and breaks off at one that comes half a second later.
const SIGNAL_EVERY_MS = 280;
const SIGNALS_BEFORE_RESTART = 20;
const GRACE_MS = 1000;

export const downloaded = signal(0);
export const phase = signal<"loading" | "ready" | "failed">("loading");
export const failure = signal("");
export const isReading = signal(false);
const waiting = signal<Job[]>([]);
const current = signal<Job | undefined>(undefined);

const isProgram = (job?: Job): job is Job => job?.kind.endsWith("program") ?? false;
const isForUser = (job?: Job): job is Job => job !== undefined && job.kind !== "background";
const isUrgent = (job: Job) => job.kind === "urgent program";

/** Whether there is anything for Stop to end. */
export const isBusy = computed(() => isProgram(current.value) || waiting.value.some(isUrgent));
export const isIdle = computed(() => ![current.value, ...waiting.value].some(isForUser));
/** The title of the program that is running, and those of all that wait for it. */
export const running = computed(() => (isProgram(current.value) ? current.value.title : ""));
export const heldUp = computed(() =>
  running.value ? waiting.value.filter(isForUser).map(({ title }) => title) : [],
);

/** `work` is the version of the files that the running request was given. */
type Listener = (event: PageEvent, work?: Work) => void;

const listeners: Listener[] = [];
let worker: Worker | undefined;
let mailbox: Mailbox | undefined;
let stopping: ReturnType<typeof setInterval> | undefined;

export function listen(listener: Listener): void {
  listeners.push(listener);
}

function tell(event: PageEvent): void {
  if (event.type === "stopped") ceaseStopping();
  for (const listener of listeners) listener(event, current.value?.details.work);
}

export function start(): void {
  const own = new Worker(site.worker, { type: "module" });
  const lock = `schemely ${Math.random()}`;
  const died = (cause: string) => own === worker && bury(`Scheme stopped working: ${cause}`);
  worker = own;
  mailbox = Mailbox.ifPossible();
  phase.value = "loading";
  own.onerror = (event) => died(event.message ?? "its program could not be fetched");
  own.onmessage = ({ data }: MessageEvent<FromWorker>) => {
    if (own !== worker) return;
    if (data.type === "died") return died(data.cause);
    if (data.type === "ready") navigator.locks?.request(lock, () => died("its worker has ended"));
    receive(data);
  };
  const course = JSON.stringify(site.course);
  own.postMessage({ runtime: site.runtime, course, lock, memory: mailbox?.memory } satisfies Start);
}

function receive(message: FromWorker): void {
  if (message.type === "downloaded") downloaded.value = message.fraction;
  else if (message.type === "ready") phase.value = "ready";
  else if (message.type === "reading") isReading.value = true;
  else if (message.type === "event") {
    mailbox?.countRead();
    tell(JSON.parse(message.json));
  } else if (message.type === "reply") {
    finish(JSON.parse(message.json));
  }
  if (stopping && isReading.value) giveLine(undefined);
  sendNext();
}

function finish(reply: Reply): void {
  const job = current.value;
  ceaseStopping();
  current.value = undefined;
  isReading.value = false;
  // Even an answer may be that of a file which the Stop left half loaded.
  if (job?.ending || reply.stopped) job?.reject(new Stopped(job.ending ?? "Stopped.", reply));
  else if (reply.refusal !== undefined) job?.reject(new Refusal(reply.refusal, reply));
  else job?.resolve(reply.answer as never);
}

function sendNext(): void {
  if (current.value || phase.value !== "ready") return;
  const [job] = KINDS.flatMap((kind) => waiting.value.filter((each) => each.kind === kind));
  if (!job) return;
  current.value = job;
  waiting.value = waiting.value.filter((other) => other !== job);
  worker?.postMessage(JSON.stringify({ request: job.request, ...job.details }));
}

function bury(cause: string): void {
  worker?.terminate();
  worker = undefined;
  finish({ stopped: true });
  if (phase.value === "ready") {
    start();
    tell({ type: "restarted", cause });
  } else {
    failure.value = cause;
    phase.value = "failed";
  }
}

function sender(kind: Job["kind"]) {
  return <Name extends keyof Requests>(
    request: Name,
    details: Parameters<Requests[Name]>[0],
    title = "",
  ) =>
    new Promise<ReturnType<Requests[Name]>>((resolve, reject) => {
      if (kind === "urgent program") stop(`Stopped, to make way for ${title}.`);
      const job = { request, details: details as Job["details"], kind, title, resolve, reject };
      waiting.value = [...waiting.value, job];
      sendNext();
    });
}

/** A program that the user has started. It ends the one that is running. */
export const perform = sender("urgent program");
/** A program that waits its turn, which it never loses. The page says what it is waiting for. */
export const queue = sender("program");
/** A quick question that runs none of the student's code. It waits in the same way. */
export const ask = sender("question");
/** A question that the user has not asked, and need not hear of. */
export const askQuietly = sender("background");

export function giveLine(text: string | undefined): void {
  isReading.value = false;
  mailbox?.giveLine(text);
}

/** Ends the program that is running, and any that was about to replace it. */
export function stop(reason = "Stopped."): void {
  drop(isUrgent, reason);
  interrupt(reason);
}

/** Ends the requests of one name, whose answers are no longer wanted. */
export function withdraw(request: keyof Requests): void {
  drop((job) => job.request === request, "Stopped.");
  if (current.value?.request === request) interrupt("Stopped.");
}

function drop(isUnwanted: (job: Job) => boolean, reason: string): void {
  const unwanted = waiting.value.filter(isUnwanted);
  waiting.value = waiting.value.filter((job) => !isUnwanted(job));
  for (const job of unwanted) job.reject(new Stopped(reason));
}

function interrupt(reason: string): void {
  if (!isProgram(current.value) || stopping) return;
  current.value.ending = reason;
  if (!mailbox) {
    // A program that is about to finish need not cost a restart.
    const cause = "This browser gives the page no shared memory, so Stop had to end Scheme itself";
    stopping = setInterval(() => bury(cause), GRACE_MS);
    return;
  }
  let signals = 0;
  stopping = setInterval(() => {
    if (++signals < SIGNALS_BEFORE_RESTART) mailbox?.interrupt();
    else bury("The program would not stop, so Scheme itself was ended");
  }, SIGNAL_EVERY_MS);
  if (isReading.value) giveLine(undefined);
  else mailbox.interrupt();
}

function ceaseStopping(): void {
  clearInterval(stopping);
  stopping = undefined;
  mailbox?.withdrawInterrupt();
}
