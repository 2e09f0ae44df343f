// Requests to the server. One that fails for a transient reason is sent again until its view is left.

import { byId, fill } from "../shared/elements.js";
import { errorText } from "./messages.js";
import { session } from "./session.js";
import { errorLine } from "./widgets.js";

/** Longer than the server holds a request that waits for a result. */
const IDLE_TIMEOUT_MS = 90_000;

/** The user should hear of these, and decide whether to try again. */
const OWN_LIMITS = ["run-in-progress", "too-many-questions", "too-many-runs"];

class ApiError extends Error {
  /** @param {Response} response @param {ErrorBody} body */
  constructor({ status, headers }, body) {
    super(errorText(status, body));
    this.status = status;
    this.code = body.code;
    const isBusy = status >= 500 || [408, 429].includes(status);
    this.isTransient = isBusy && !OWN_LIMITS.includes(body.code ?? "");
    this.delay = 1000 * Number(headers.get("Retry-After"));
  }
}

const retryNotices = new Map();

/** @param {object} owner @param {string} [text] */
function showRetryNotice(owner, text) {
  if (text) retryNotices.set(owner, text);
  else retryNotices.delete(owner);
  const shown = byId("retry-notice");
  const [first = ""] = retryNotices.values();
  if (shown.textContent !== first) shown.textContent = first;
}

/**
 * @param {number} milliseconds @param {AbortSignal} signal
 * @param {{endsWhenShown?: boolean}} [options] whether the user's return to this tab cuts it short
 */
export function pause(milliseconds, signal, options) {
  return new Promise((resolve, reject) => {
    signal.throwIfAborted();
    const over = new AbortController();
    const end = () => {
      over.abort();
      clearTimeout(timer);
      if (signal.aborted) reject(signal.reason);
      else resolve(undefined);
    };
    const timer = setTimeout(end, milliseconds);
    const onVisibility = () => options?.endsWhenShown && !document.hidden && end();
    signal.addEventListener("abort", end, { signal: over.signal });
    document.addEventListener("visibilitychange", onVisibility, { signal: over.signal });
  });
}

/**
 * One try. `read` gets the response, and a function to call whenever more of it has come.
 * @param {string} path @param {AbortSignal} signal
 * @param {RequestOptions & Required<Pick<RequestOptions, "read">>} options
 * @param {() => void} onProgress
 */
async function requestOnce(path, signal, { body, headers, read, ...options }, onProgress) {
  const connection = new AbortController();
  const abort = () => connection.abort();
  let timer;
  const wait = () => {
    clearTimeout(timer);
    timer = setTimeout(abort, IDLE_TIMEOUT_MS);
  };
  signal.throwIfAborted();
  signal.addEventListener("abort", abort);
  wait();
  try {
    const response = await fetch(`v1/${path}`, {
      ...options,
      signal: connection.signal,
      cache: "no-store",
      body: body && JSON.stringify(body),
      headers: {
        ...headers,
        ...(body && { "Content-Type": "application/json" }),
        ...(session.token && { Authorization: `Bearer ${session.token}` }),
      },
    });
    if (!response.ok) throw new ApiError(response, await response.json().catch(() => ({})));
    return await read(response, () => {
      wait();
      onProgress();
    });
  } finally {
    clearTimeout(timer);
    signal.removeEventListener("abort", abort);
  }
}

/**
 * Resolves to the JSON of the answer, unless `read` says otherwise. Rejects with an ApiError.
 * @param {string} path @param {AbortSignal} signal @param {RequestOptions} [options]
 * @returns {Promise<any>}
 */
export async function request(path, signal, options = {}) {
  const owner = {};
  const all = { read: (response) => response.json(), ...options };
  let failures = 0;
  const recover = () => {
    failures = 0;
    showRetryNotice(owner);
  };
  try {
    for (;;) {
      try {
        const answer = await requestOnce(path, signal, all, recover);
        signal.throwIfAborted();
        return answer;
      } catch (error) {
        signal.throwIfAborted();
        if (error.status === 401 && session.caller) dispatchEvent(new Event("session-ended"));
        if (error instanceof ApiError && !error.isTransient) throw error;
        const reason = error instanceof ApiError ? error.message : "The server cannot be reached.";
        showRetryNotice(owner, `${reason} Trying again…`);
        // At random, so that a whole class does not come back at once.
        const delay = Math.min(500 * 2 ** failures++, 5000) * (0.5 + Math.random() / 2);
        await pause(Math.max(delay, error.delay || 0), signal);
      }
    }
  } finally {
    showRetryNotice(owner);
  }
}

/** @param {string} path @param {AbortSignal} signal @returns {Promise<Uint8Array>} */
export const requestBytes = (path, signal) =>
  request(path, signal, { read: async (response) => new Uint8Array(await response.arrayBuffer()) });

/**
 * Calls `onEvents` with each batch of [name, data], and resolves to the data of "result".
 * EventSource could send no token.
 * @param {string} path @param {AbortSignal} signal
 * @param {(events: any[][]) => void} onEvents
 */
export function followEvents(path, signal, onEvents) {
  const parse = (text) => {
    const values = (field) =>
      text
        .split("\n")
        .filter((line) => line.startsWith(`${field}:`))
        .map((line) => line.slice(field.length + 1).trim());
    const [name] = values("event");
    return name ? [[name, JSON.parse(values("data").join("\n"))]] : [];
  };
  const read = async (response, onProgress) => {
    const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
    for (let pending = ""; ;) {
      const { done, value } = await reader.read();
      if (done) throw new Error("the events ended before the result");
      onProgress();
      const texts = (pending + value).split("\n\n");
      pending = texts.pop() ?? "";
      const events = texts.flatMap(parse);
      const result = events.find(([name]) => name === "result");
      if (result) return result[1];
      onEvents(events);
    }
  };
  return request(path, signal, { read });
}

/**
 * Loads a value again and again while this tab is shown, and shows it whenever it has changed.
 * @template Value
 * @param {AbortSignal} signal @param {Value} value
 * @param {{load(): Promise<Value>, show(value: Value): void, delay(value: Value): number | false}} how
 *   `delay` gives the milliseconds until the next time, or false for no more
 */
export async function keepCurrent(signal, value, { load, show, delay }) {
  for (let wait = delay(value); wait; wait = delay(value)) {
    await pause(wait * (0.8 + 0.4 * Math.random()), signal, { endsWhenShown: true });
    if (document.hidden) continue;
    const newer = await load();
    if (JSON.stringify(newer) !== JSON.stringify(value)) show((value = newer));
  }
}

/**
 * For work that goes on after its view is drawn: an ApiError is shown in `place`.
 * @param {Element} place @param {Promise<unknown>} work
 */
export function showErrorsIn(place, work) {
  return work.catch((error) => {
    if (error instanceof ApiError) fill(place, errorLine(error.message));
    else if (error.name !== "AbortError") throw error;
  });
}
