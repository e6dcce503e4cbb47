// Puts requests to the worker one at a time, stops them, and replaces a worker that has died.

import { computed, signal } from "@preact/signals";
import { site } from "../site";
import { Mailbox } from "./mailbox";
import type { FromWorker, Start } from "./messages";
import type { PageEvent, Requests } from "./protocol";

/** Python's sentence about a request that it could not meet. */
export class Refusal extends Error {}
export class Stopped extends Error {}

interface Job {
  json: string;
  /** Whether the user started it, and so may stop it. */
  isTask: boolean;
  resolve(answer: never): void;
  reject(reason: Error): void;
}

// Python asks nicely at the first signal and breaks off at one that comes half a second later.
const SIGNAL_EVERY_MS = 280;
const SIGNALS_BEFORE_RESTART = 20;

export const downloaded = signal(0);
export const phase = signal<"loading" | "ready" | "failed">("loading");
export const failure = signal("");
export const isReading = signal(false);
const jobs = signal<Job[]>([]);
export const isBusy = computed(() => jobs.value.some((job) => job.isTask));

const listeners: ((event: PageEvent) => void)[] = [];
let worker: Worker | undefined;
let mailbox: Mailbox | undefined;
let current: Job | undefined;
let stopping: ReturnType<typeof setInterval> | undefined;

export function listen(listener: (event: PageEvent) => void): void {
  listeners.push(listener);
}

function tell(event: PageEvent): void {
  if (event.type === "stopped") ceaseStopping();
  for (const listener of listeners) listener(event);
}

export function start(): void {
  const own = new Worker(site.worker, { type: "module" });
  const lock = `schemely ${Math.random()}`;
  const died = (cause: string) => own === worker && bury(`Scheme stopped working: ${cause}`);
  worker = own;
  mailbox = crossOriginIsolated ? new Mailbox() : undefined;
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
    const { answer, refusal, stopped } = JSON.parse(message.json);
    if (stopped) finish()?.reject(new Stopped());
    else if (refusal) finish()?.reject(new Refusal(refusal));
    else finish()?.resolve(answer as never);
  }
  if (stopping && isReading.value) giveLine(undefined);
  sendNext();
}

function finish(): Job | undefined {
  const job = current;
  ceaseStopping();
  current = undefined;
  isReading.value = false;
  jobs.value = jobs.value.filter((other) => other !== job);
  return job;
}

function sendNext(): void {
  if (current || phase.value !== "ready") return;
  current = jobs.value.find((job) => job.isTask) ?? jobs.value[0];
  if (current) worker?.postMessage(current.json);
}

function bury(cause: string): void {
  worker?.terminate();
  worker = undefined;
  finish()?.reject(new Stopped());
  if (phase.value === "ready") {
    start();
    tell({ type: "restarted", cause });
  } else {
    failure.value = cause;
    phase.value = "failed";
  }
}

function enqueue<Name extends keyof Requests>(name: Name, details: object, isTask: boolean) {
  return new Promise<ReturnType<Requests[Name]>>((resolve, reject) => {
    const json = JSON.stringify({ request: name, ...details });
    jobs.value = [...jobs.value, { json, isTask, resolve, reject }];
    sendNext();
  });
}

type Details<Name extends keyof Requests> = Parameters<Requests[Name]>[0];

/** Something that the user asked for. A program that only waits for input gives way to it. */
export function perform<Name extends keyof Requests>(name: Name, details: Details<Name>) {
  if (isReading.value) giveLine(undefined);
  return enqueue(name, details, true);
}

/** A quick question, to be answered when Python is free. */
export function ask<Name extends keyof Requests>(name: Name, details: Details<Name>) {
  return enqueue(name, details, false);
}

export function giveLine(text: string | undefined): void {
  isReading.value = false;
  mailbox?.giveLine(text);
}

export function stop(): void {
  const waiting = jobs.value.filter((job) => job.isTask && job !== current);
  jobs.value = jobs.value.filter((job) => !waiting.includes(job));
  for (const job of waiting) job.reject(new Stopped());
  if (!current?.isTask || stopping) return;
  if (!mailbox) {
    bury("This page has no service worker, so Stop had to end Scheme itself");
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
