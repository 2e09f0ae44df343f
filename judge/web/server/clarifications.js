// Announcements, and questions with their answers. Students ask; teachers answer and announce.

import { badge, button, fill, hint, make } from "../shared/elements.js";
import { request, showErrorsIn } from "./api.js";
import { refreshContest, watchContestPart } from "./contest.js";
import { markRead, refreshInbox, unreadMessages, watchInbox } from "./inbox.js";
import { problemTitle } from "./problems.js";
import { isAdministrator, session } from "./session.js";
import { randomKey } from "./source.js";
import { loadStudents, studentField, studentName } from "./students.js";
import { userValue } from "./user_storage.js";
import { dateText, errorLine, factsLine, field, heading, panel } from "./widgets.js";

const STOCK_ANSWERS = ["Yes.", "No.", "Please read the statement again.", "No comment."];

/** @param {string} name */
const unsentValue = (name) => userValue(`message:${session.contest?.id}:${name}`);

/**
 * A form that sends its text, which it keeps until then under `name`.
 * @param {AbortSignal} signal @param {string} name @param {string} label
 * @param {(text: string) => object} bodyOf @param {Content} before @param {Content} after
 */
function messageForm(signal, name, label, bodyOf, before, after) {
  const unsent = unsentValue(name);
  const messages = make("div");
  const text = make("textarea", {
    rows: 3,
    value: unsent.get() ?? "",
    "aria-label": label,
    placeholder: label,
    oninput: () => unsent.set(text.value),
  });
  let isSending = false;
  async function send() {
    if (text.value.trim() === "") return fill(messages, errorLine("Write something first."));
    const headers = { "Idempotency-Key": randomKey() };
    const body = bodyOf(text.value.trim());
    await request("contest/clarifications", signal, { method: "POST", headers, body });
    unsent.set((text.value = ""));
    fill(messages);
    await refreshInbox(signal);
    await refreshContest(signal);
  }
  async function onsubmit(event) {
    event.preventDefault();
    if (isSending) return;
    isSending = true;
    await showErrorsIn(messages, send());
    isSending = false;
  }
  return { form: make("form", { onsubmit }, before, text, messages, after), text };
}

/** @param {AbortSignal} signal @param {string} [about] a problem */
function newMessagePanel(signal, about) {
  // Text that comes back without its recipient would go to everybody.
  const address = unsentValue("address");
  const earlier = unsentValue("new").get() ? address.get() : undefined;
  const problem = make("select", { id: "about" });
  const showProblems = () => {
    const chosen = problem.value || about || earlier?.problem;
    const option = ({ id }) =>
      make("option", { value: id, selected: id === chosen }, problemTitle(id));
    fill(problem, make("option", { value: "" }, "General"), session.contest?.problems.map(option));
  };
  showProblems();
  watchContestPart(signal, ({ problems }) => problems.map(({ id }) => id), showProblems);
  const isTeacher = isAdministrator();
  const recipient = studentField("to", "Everybody", earlier?.to);
  const send = make("button", "control primary");
  const showRecipient = () => {
    const to = recipient.owner();
    const action = to ? `Send to ${studentName(to)}` : "Announce to everybody";
    send.textContent = isTeacher ? action : "Ask";
  };
  showRecipient();
  const { form } = messageForm(
    signal,
    "new",
    isTeacher ? "Your announcement" : "Your question",
    (text) => ({ text, problem: problem.value || undefined, to: recipient.owner() || undefined }),
    make("div", "row", field("About", problem), isTeacher && field("To", recipient.content)),
    make(
      "div",
      "row",
      send,
      !isTeacher && hint("Only teachers see it. They may show it to everybody with their answer."),
    ),
  );
  form.id = "new-message";
  form.oninput = form.onchange = () => {
    address.set({ problem: problem.value, to: recipient.owner() });
    showRecipient();
  };
  return panel(isTeacher ? "Announce" : "Ask a question", form);
}

/** @param {AbortSignal} signal @param {Clarification} question */
function answerForm(signal, question) {
  const toAll = make("input", { type: "checkbox" });
  // The others cannot see the question itself.
  const quoted = (text) => `Question: ${question.text.slice(0, 600)}\n\nAnswer: ${text}`;
  const stock = (answer) => button(answer, () => (text.value = answer), { className: "link" });
  const { form, text } = messageForm(
    signal,
    `answer ${question.id}`,
    "Your answer",
    (answer) => ({
      text: toAll.checked ? quoted(answer) : answer,
      reply_to: question.id,
      to_all: toAll.checked,
    }),
    make("div", "row stock", STOCK_ANSWERS.map(stock)),
    make(
      "div",
      "row",
      make("button", "control primary", "Answer"),
      make("label", "row", toAll, "Show the question and the answer to everybody"),
    ),
  );
  return form;
}

/** @param {Clarification} message @param {boolean} isNew */
function messageView({ kind, time, text, problem, from, to, is_answered: isAnswered }, isNew) {
  const isTeacher = isAdministrator();
  const recipient = to === null ? "everybody" : isTeacher ? studentName(to) : "you";
  const titles = {
    question: isTeacher ? `Question from ${studentName(from ?? "")}` : "Your question",
    answer: `Answer to ${recipient}`,
    announcement: to === null ? "Announcement" : `Message to ${recipient}`,
  };
  const isOpen = kind === "question" && !isAnswered;
  return make(
    "div",
    `clarification ${kind}`,
    make(
      "div",
      "row",
      make("b", null, titles[kind]),
      isOpen ? badge("warn", "not answered yet") : isNew && badge("PC", "new"),
      factsLine(problem && problemTitle(problem), dateText(time)),
    ),
    make("p", "message", text),
  );
}

/** @param {AbortSignal} signal @param {Record<string, string>} options */
export async function clarificationsView(signal, { problem }) {
  await Promise.all([refreshInbox(signal), loadStudents(signal)]);
  const list = make("div", { id: "clarifications" });
  const empty = make("p", "card empty", "There are no announcements or questions yet.");
  const news = new Set();
  /** By the id of their first message. Their forms outlast a redraw, with what is typed there. */
  const threads = new Map();

  /** @param {Clarification} first @param {Clarification[]} replies */
  function showThread(first, replies) {
    if (!threads.has(first.id)) {
      const form = isAdministrator() && first.kind === "question" && answerForm(signal, first);
      const more = form && make("details", null, make("summary", null, "Answer"), form);
      const said = make("div");
      threads.set(first.id, { card: make("section", "card", said, more), said, more, count: -1 });
      list.prepend(threads.get(first.id).card);
    }
    const thread = threads.get(first.id);
    if (thread.count === replies.length) return;
    thread.count = replies.length;
    if (thread.more) thread.more.open = !first.is_answered;
    fill(
      thread.said,
      [first, ...replies].map((each) => messageView(each, news.has(each.id))),
    );
  }
  function show() {
    const all = session.inbox ?? [];
    for (const { id } of unreadMessages()) news.add(id);
    const firsts = all.filter((each) => !all.some(({ id }) => id === each.reply_to));
    const repliesTo = ({ id }) => all.filter((each) => each.reply_to === id);
    // On arrival, open questions come first for a teacher, and unread answers for a student.
    const isUrgent = (first) =>
      isAdministrator()
        ? first.kind === "question" && !first.is_answered
        : [first, ...repliesTo(first)].some(({ id }) => news.has(id));
    for (const first of firsts.sort((a, b) => Number(isUrgent(a)) - Number(isUrgent(b))))
      showThread(first, repliesTo(first));
    empty.hidden = all.length > 0;
    if (!document.hidden) markRead(unreadMessages());
  }
  show();
  watchInbox(signal, show);
  document.addEventListener("visibilitychange", show, { signal });
  const top = make("header", null, heading("Clarifications"));
  const content = make("div", "narrow", top, newMessagePanel(signal, problem), empty, list);
  return { title: "Clarifications", content };
}
