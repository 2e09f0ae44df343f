// Lines above every view, for what the user must hear of wherever they are.

import { byId, linkButton, make } from "../shared/elements.js";

/**
 * It stays until the signal, or until it is closed or removed.
 * @param {AbortSignal} signal @param {Content} content @param {string} [className]
 */
export function showNotice(signal, content, className = "") {
  const close = linkButton("Close", () => line.remove());
  const line = make("p", `notice ${className}`, content, close);
  signal.addEventListener("abort", () => line.remove());
  byId("page-notices").append(line);
  return line;
}
