// Requests to the server. One that fails for a transient reason is sent again until its view is left.

import { byId, fill } from "../shared/elements.js";
import { session } from "./session.js";
import { storedToken } from "./storage.js";
import { errorLine, sentence } from "./widgets.js";

const IDLE_TIMEOUT_MS = 60_000;

class ApiError extends Error {
  /** @param {Response} response @param {string} [message] */
  constructor(response, message) {
    super(sentence(message ?? `the server answered with status ${response.status}`));
    this.status = response.status;
    this.isTransient = response.status >= 500 || [408, 429].includes(response.status);
    this.delay = 1000 * Number(response.headers.get("Retry-After"));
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

/** @param {number} milliseconds @param {AbortSignal} signal */
export function pause(milliseconds, signal) {
  return new Promise((resolve, reject) => {
    signal.throwIfAborted();
    const stop = () => reject(signal.reason);
    signal.addEventListener("abort", stop, { once: true });
    setTimeout(() => resolve(signal.removeEventListener("abort", stop)), milliseconds);
  });
}

/**
 * One try. `read` gets the response, and a function to call whenever more of it has come.
 * @param {string} path @param {AbortSignal} signal
 * @param {RequestOptions & Required<Pick<RequestOptions, "read">>} options
 * @param {() => void} onProgress
 */
async function requestOnce(path, signal, { body, headers, read, token, ...options }, onProgress) {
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
        ...(token && { Authorization: `Bearer ${token}` }),
      },
    });
    if (!response.ok) throw new ApiError(response, (await response.json().catch(() => ({}))).error);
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
  const all = { read: (response) => response.json(), token: storedToken(), ...options };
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
        if (error.status === 401 && session.caller) dispatchEvent(new Event("token-refused"));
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
 * For work that goes on after its view is drawn: an ApiError is shown in `place`.
 * @param {Element} place @param {Promise<unknown>} work
 */
export function showErrorsIn(place, work) {
  return work.catch((error) => {
    if (error instanceof ApiError) fill(place, errorLine(error.message));
    else if (error.name !== "AbortError") throw error;
  });
}
