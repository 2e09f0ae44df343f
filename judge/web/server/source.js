// Source files: their encodings and their languages.

import { session } from "./session.js";

/** @param {Uint8Array} bytes */
export function toBase64(bytes) {
  let binary = "";
  for (let i = 0; i < bytes.length; i += 8192)
    binary += String.fromCharCode(...bytes.subarray(i, i + 8192));
  return btoa(binary);
}

/** @param {string} text */
export const fromBase64 = (text) => Uint8Array.from(atob(text), (byte) => byte.charCodeAt(0));

/** crypto.randomUUID() is missing on plain http. */
export const randomKey = () => toBase64(crypto.getRandomValues(new Uint8Array(18)));

/** By names that both browsers and the server know. */
export const ENCODINGS = {
  "windows-1252": "Western European",
  "windows-1250": "Central European",
  "windows-1251": "Cyrillic",
  "windows-1253": "Greek",
  "windows-1254": "Turkish",
  "windows-1255": "Hebrew",
  "windows-1256": "Arabic",
  "windows-1257": "Baltic",
  "windows-1258": "Vietnamese",
  "windows-874": "Thai",
  "windows-949": "Korean",
  shift_jis: "Japanese",
  gbk: "Simplified Chinese",
  big5: "Traditional Chinese",
};

/** The text of a file that is UTF-8 or has a BOM, and else null. @param {Uint8Array} bytes */
export function decodeUnicode(bytes) {
  const marked = { "255,254": "utf-16le", "254,255": "utf-16be" }[bytes.subarray(0, 2).join()];
  try {
    return new TextDecoder(marked ?? "utf-8", { fatal: !marked }).decode(bytes);
  } catch {
    return null;
  }
}

/**
 * Only for show: the judge gets the bytes themselves.
 * @param {Uint8Array} bytes @param {string} [encoding]
 */
export const decodeSource = (bytes, encoding) =>
  decodeUnicode(bytes) ?? new TextDecoder(encoding || "utf-8").decode(bytes);

/**
 * A language without extensions is for whole folders. That of the user's code stays while its
 * worker is away, since the code would not compile as another.
 * @param {Problem} problem @param {string} [inUse]
 */
export function languagesFor(problem, inUse) {
  const starters = problem.function?.starters;
  const isNamed = ({ id, family }) =>
    problem.languages.length === 0 || [id, family].some((name) => problem.languages.includes(name));
  const isAllowed = (language) => (starters ? language.id in starters : isNamed(language));
  const isOffered = ({ id, available, extensions }) =>
    (available || id === inUse) && extensions.length > 0;
  return session.languages.filter((language) => isOffered(language) && isAllowed(language));
}

/**
 * Of the languages whose own extension it is, the chosen one stays: PyPy for a.py.
 * @param {string} fileName @param {Language[]} languages @param {string} [chosen]
 */
export function guessLanguage(fileName, languages, chosen) {
  const extension = fileName.match(/\.[^.]*$/)?.[0] ?? "";
  for (const spelling of [extension, extension.toLowerCase()]) {
    const own = languages.filter(({ extensions }) => extensions[0] === spelling);
    const fitting =
      own.length > 0 ? own : languages.filter(({ extensions }) => extensions.includes(spelling));
    if (fitting.length > 0) return (fitting.find(({ id }) => id === chosen) ?? fitting[0]).id;
  }
  return undefined;
}
