// The contest's announcements, questions and answers, and which of them the user has read.

import { request } from "./api.js";
import { isAdministrator, session } from "./session.js";
import { userValue } from "./user_storage.js";

const changes = new EventTarget();
const readMarks = () => userValue(`read:${session.contest?.id}`);
/** @param {Clarification} message */
const markOf = ({ id, time }) => `${id} ${time}`;

/** @param {AbortSignal} signal @param {() => void} listener */
export function watchInbox(signal, listener) {
  changes.addEventListener("change", listener, { signal });
  readMarks().watch(listener, signal);
}

/** @param {AbortSignal} signal */
export async function refreshInbox(signal) {
  session.inbox = (await request("contest/clarifications", signal)).clarifications;
  changes.dispatchEvent(new Event("change"));
}

/** For a teacher the open questions, and for a student what teachers have written. */
export function unreadMessages() {
  const read = new Set(readMarks().get());
  /** @param {Clarification} message */
  const isNews = ({ kind, is_answered: isAnswered }) =>
    isAdministrator() ? kind === "question" && !isAnswered : kind !== "question";
  return (session.inbox ?? []).filter((each) => isNews(each) && !read.has(markOf(each)));
}

/** @param {Clarification[]} messages */
export function markRead(messages) {
  if (messages.length === 0) return;
  readMarks().set([...(readMarks().get() ?? []), ...messages.map(markOf)]);
  changes.dispatchEvent(new Event("change"));
}
