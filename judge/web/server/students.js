// For a teacher: the contest's students, by the names of the roster.

import { make } from "../shared/elements.js";
import { request } from "./api.js";
import { isAdministrator, session } from "./session.js";

/** The live scoreboard has a row for each. @param {AbortSignal} signal */
export async function loadStudents(signal) {
  if (!isAdministrator() || !session.contest) return [];
  /** @type {Scoreboard} */
  const { rows } = await request("contest/scoreboard", signal);
  rows.sort((a, b) => a.name.localeCompare(b.name, undefined, { numeric: true }));
  session.students = new Map(rows.map(({ owner = "", name }) => [owner, name]));
  return rows;
}

/** With the token's name, since two students may be called the same. @param {string} owner */
export function studentName(owner) {
  const name = session.students?.get(owner) ?? owner;
  return name === owner ? name : `${name} (${owner})`;
}

/**
 * A list of the students or, without a contest, a field for a token's name.
 * @param {string} id @param {string} nobody what choosing none means @param {string} [chosen]
 */
export function studentField(id, nobody, chosen = "") {
  const owners = new Set(["", ...(session.students?.keys() ?? []), chosen]);
  const option = (value) =>
    make("option", { value, selected: value === chosen }, value ? studentName(value) : nobody);
  const content = session.students
    ? make("select", { id }, [...owners].map(option))
    : make("input", { id, value: chosen, placeholder: nobody });
  return { content, owner: () => content.value.trim() };
}
