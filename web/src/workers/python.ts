// Runs Python, and hands each request to schemely.frontends.browser.

import { loadPyodide } from "pyodide";
import { Mailbox } from "../python/mailbox";
import type { FromWorker, Start } from "../python/messages";
import { unpack } from "../python/unpack";

declare const self: DedicatedWorkerGlobalScope;

const post = (message: FromWorker) => self.postMessage(message);
const die = (cause: unknown) => post({ type: "died", cause: String(cause) });
const located = (path: string) => new URL(`../${path}`, self.location.href).href;

/** Pyodide fetches its own files, so this is the one place to count and unpack them. */
function watchDownloads(total: number): void {
  const plainFetch = self.fetch;
  let received = 0;
  const counter = () =>
    new TransformStream<BufferSource, BufferSource>({
      transform(chunk, stream) {
        received += chunk.byteLength;
        post({ type: "downloaded", fraction: received / total });
        stream.enqueue(chunk);
      },
    });
  self.fetch = async (address) => {
    try {
      const isWasm = String(address).endsWith(".wasm");
      const response = await plainFetch(isWasm ? `${address}.zlib` : address);
      if (!response.ok) throw new Error(`${address} gave the status ${response.status}`);
      const body = response.body?.pipeThrough(counter());
      if (!isWasm) return new Response(body);
      const headers = { "Content-Type": "application/wasm" };
      return new Response(body?.pipeThrough(new DecompressionStream("deflate")), { headers });
    } catch (error) {
      die(error);
      throw error;
    }
  };
}

async function start({ runtime, course, lock, memory }: Start): Promise<void> {
  // The page waits for this lock, and so learns of a death that leaves no message.
  await new Promise<void>((held) => {
    if (!navigator.locks) return held();
    navigator.locks.request(lock, () => new Promise(() => held()));
  });
  watchDownloads(runtime.bytes);
  const download = async (path: string) => (await fetch(located(path))).arrayBuffer();
  const [pyodide, wheels] = await Promise.all([
    loadPyodide({ indexURL: located(runtime.pyodide) }),
    Promise.all(runtime.wheels.map(download)),
  ]);
  for (const wheel of wheels) unpack(pyodide, new Uint8Array(wheel));
  // A student's files go in the working directory, where none may pass for a module.
  pyodide.runPython("import sys; sys.path[:] = [each for each in sys.path if '/lib/' in each]");

  const mailbox = memory && new Mailbox(memory);
  const send = (json: string) => {
    post({ type: "event", json });
    mailbox?.countSent();
  };
  const readLine = () => (mailbox ? mailbox.awaitLine(() => post({ type: "reading" })) : "");
  const answer = pyodide.pyimport("schemely.frontends.browser.page").serve(course, send, readLine);
  // Python calls JavaScript to read this, and WebKit cannot end a worker that never does.
  pyodide.setInterruptBuffer(mailbox?.slots ?? new Int32Array(1));

  self.onmessage = ({ data }: MessageEvent<string>) => {
    try {
      post({ type: "reply", json: answer(data) });
    } catch (error) {
      // Stop may land just before Python is ready for it, or just after.
      const isStop = error instanceof pyodide.ffi.PythonError && error.type === "KeyboardInterrupt";
      if (isStop) post({ type: "reply", json: '{"stopped": true}' });
      else die(error);
    }
  };
  post({ type: "ready" });
}

self.onmessage = ({ data }: MessageEvent<Start>) => start(data).catch(die);
