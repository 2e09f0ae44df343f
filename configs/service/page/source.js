// Source files: their encodings and their languages.

function toBase64(bytes) {
  let binary = "";
  for (let i = 0; i < bytes.length; i += 8192)
    binary += String.fromCharCode(...bytes.subarray(i, i + 8192));
  return btoa(binary);
}

/** Only for show, and in the order in which the judge tries them: it gets the bytes themselves. */
function decodeSource(bytes) {
  const marked = { "255,254": "utf-16le", "254,255": "utf-16be" }[bytes.subarray(0, 2).join()];
  for (const encoding of marked ? [marked] : ["utf-8", "euc-kr"]) {
    try {
      return new TextDecoder(encoding, { fatal: true }).decode(bytes);
    } catch {
      continue;
    }
  }
  return new TextDecoder("windows-1252").decode(bytes);
}

/** A language without extensions is for whole folders. */
function languagesFor(problem) {
  const isAllowed = ({ id, family }) =>
    problem.languages.length === 0 || [id, family].some((name) => problem.languages.includes(name));
  return session.languages.filter(
    (language) => language.available && language.extensions.length > 0 && isAllowed(language),
  );
}

/** Of the languages whose own extension it is, the chosen one stays: PyPy for a.py. */
function guessLanguage(fileName, languages, chosen) {
  const extension = fileName.match(/\.[^.]*$/)?.[0] ?? "";
  for (const spelling of [extension, extension.toLowerCase()]) {
    const own = languages.filter(({ extensions }) => extensions[0] === spelling);
    const fitting =
      own.length > 0 ? own : languages.filter(({ extensions }) => extensions.includes(spelling));
    if (fitting.length > 0) return (fitting.find(({ id }) => id === chosen) ?? fitting[0]).id;
  }
  return undefined;
}
