// Small pieces that several views use.

import { button, hint, make } from "../shared/elements.js";
import { fraction } from "../shared/format.js";

/** @param {Content} figure @param {string} caption */
export const tile = (figure, caption) =>
  make("div", "tile", make("b", null, figure), make("span", null, caption));
/** @param {number} share */
export const percent = (share) => `${Math.round(100 * share)}%`;
/** @param {Result} result */
export const scoreText = (result) => (result.settled ? fraction(result.score, result.max) : "?");
/** @param {number} share */
export const meter = (share) =>
  make("span", "meter", make("i", { style: `width:${Math.min(100, 100 * share)}%` }));

export const dialog = make("dialog", { "aria-labelledby": "dialog-title" });
dialog.onclick = (event) => event.target === dialog && dialog.close();

/**
 * @param {Content} title @param {Content} subtitle @param {Content} controls
 * @param {...Content} body
 */
export function showDialog(title, subtitle, controls, ...body) {
  const close = button("Close", () => dialog.close());
  dialog.replaceChildren(
    make(
      "header",
      null,
      make("div", null, make("h2", { id: "dialog-title" }, title), hint(subtitle)),
      make("div", "row", controls, close),
    ),
    make("div", null, body),
  );
  if (!dialog.open) dialog.showModal();
  dialog.scrollTop = 0;
  close.focus();
}
