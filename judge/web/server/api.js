// Requests to the server. One that fails for a passing reason is sent again until its view is left.

const LONGEST_SILENCE = 60_000;

/** The caller and the languages, once the server has told them. */
const session = {};
const isAdministrator = () => session.caller.role === "admin";
/** Without tokens, all submissions have one owner. */
const seesOwners = () => isAdministrator() && session.caller.has_token;
const languageName = (id) => session.languages.find((each) => each.id === id)?.name ?? id;

class Refusal extends Error {
  constructor(response, message) {
    super(sentence(message ?? `the server answered with status ${response.status}`));
    this.status = response.status;
    this.isPassing = response.status >= 500 || [408, 429].includes(response.status);
    this.delay = 1000 * Number(response.headers.get("Retry-After"));
  }
}

const troubles = new Map();

function showTrouble(owner, text) {
  if (text) troubles.set(owner, text);
  else troubles.delete(owner);
  const notice = document.getElementById("trouble");
  const [first = ""] = troubles.values();
  if (notice.textContent !== first) notice.textContent = first;
}

function pause(milliseconds, signal) {
  return new Promise((resolve, reject) => {
    signal.throwIfAborted();
    const stop = () => reject(signal.reason);
    signal.addEventListener("abort", stop, { once: true });
    setTimeout(() => resolve(signal.removeEventListener("abort", stop)), milliseconds);
  });
}

/** One try. `read` gets the response, and a function to call whenever more of it has come. */
async function requestOnce(path, signal, { body, headers, read, token, ...options }, onProgress) {
  const connection = new AbortController();
  const hangUp = () => connection.abort();
  let timer;
  const wait = () => {
    clearTimeout(timer);
    timer = setTimeout(hangUp, LONGEST_SILENCE);
  };
  signal.throwIfAborted();
  signal.addEventListener("abort", hangUp);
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
    if (!response.ok) throw new Refusal(response, (await response.json().catch(() => ({}))).error);
    return await read(response, () => onProgress(wait()));
  } finally {
    clearTimeout(timer);
    signal.removeEventListener("abort", hangUp);
  }
}

/** Resolves to the JSON of the answer, unless `read` says otherwise. Rejects with a Refusal. */
async function request(path, signal, options = {}) {
  const owner = {};
  const all = { read: (response) => response.json(), token: storedToken(), ...options };
  let failures = 0;
  const recover = () => {
    failures = 0;
    showTrouble(owner);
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
        if (error instanceof Refusal && !error.isPassing) throw error;
        const reason = error instanceof Refusal ? error.message : "The server cannot be reached.";
        showTrouble(owner, `${reason} Trying again…`);
        // At random, so that a whole class does not come back at once.
        const delay = Math.min(500 * 2 ** failures++, 5000) * (0.5 + Math.random() / 2);
        await pause(Math.max(delay, error.delay || 0), signal);
      }
    }
  } finally {
    showTrouble(owner);
  }
}

const requestBytes = (path, signal) =>
  request(path, signal, { read: async (response) => new Uint8Array(await response.arrayBuffer()) });

/**
 * Calls `onEvents` with each batch of [name, data], and resolves to the data of "result".
 * EventSource could send no token.
 */
function followEvents(path, signal, onEvents) {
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
      pending = texts.pop();
      const events = texts.flatMap(parse);
      const result = events.find(([name]) => name === "result");
      if (result) return result[1];
      onEvents(events);
    }
  };
  return request(path, signal, { read });
}

/** For work that goes on after its view is drawn: a refusal is shown in `place`. */
function reportIn(place, work) {
  return work.catch((error) => {
    if (error instanceof Refusal) fill(place, errorLine(error.message));
    else if (error.name !== "AbortError") throw error;
  });
}
