// Lines above every view, for what the user must hear of wherever they are.

import { byId, linkButton, make } from "../shared/elements.js";

/** By their subjects. @type {Map<string, Element>} */
const lines = new Map();

/**
 * It stays until the signal or the next on that subject, or until it is closed or removed.
 * @param {AbortSignal} signal @param {string} subject @param {Content} content
 * @param {string} [className]
 */
export function showNotice(signal, subject, content, className = "") {
  const close = linkButton("Close", () => line.remove());
  const line = make("p", `notice ${className}`, content, close);
  signal.addEventListener("abort", () => line.remove());
  lines.get(subject)?.remove();
  lines.set(subject, line);
  byId("page-notices").append(line);
  return line;
}
