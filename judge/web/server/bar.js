// What surrounds each view: the sections, the user's name, the clock and news of the contest.

import { button, byId, fill, make } from "../shared/elements.js";
import { showErrorsIn } from "./api.js";
import { clockView } from "./clock.js";
import { watchContest, watchContestPart } from "./contest.js";
import { markRead, refreshInbox, unreadMessages, watchInbox } from "./inbox.js";
import { problemTitle } from "./problems.js";
import { isAdministrator, session } from "./session.js";
import { anchor } from "./widgets.js";

let viewTitle = "";

function showNews(unread) {
  const news = byId("news");
  const latest = unread.at(-1);
  news.hidden = !latest;
  if (news.dataset.shows === `${latest?.id} ${unread.length}`) return;
  news.dataset.shows = `${latest?.id} ${unread.length}`;
  if (!latest) return fill(news);
  const about = latest.problem ? ` about ${problemTitle(latest.problem)}` : "";
  fill(
    news,
    make("b", null, `New ${latest.kind}${about}`),
    make("p", "message", latest.text),
    make(
      "div",
      "row",
      anchor("clarifications", unread.length > 1 ? `Read all ${unread.length}` : "Open", "control"),
      button("Close", () => markRead([latest])),
    ),
  );
}

/** @param {string} [title] of a new view */
export function showBar(title = viewTitle) {
  viewTitle = title;
  const { caller, contest } = session;
  const unread = contest ? unreadMessages() : [];
  const section = location.hash.match(/^#\/(\w+)/)?.[1] ?? "problems";
  const isOffered = {
    problems: true,
    submissions: true,
    scoreboard: contest?.shows_scoreboard,
    clarifications: contest,
    rejudgings: isAdministrator(),
    manage: contest && isAdministrator(),
  };
  for (const [name, isShown] of Object.entries(isOffered)) {
    byId(`to-${name}`).hidden = !isShown;
    byId(`to-${name}`).setAttribute("aria-current", String(name === section));
  }
  const count = isAdministrator() ? contest?.unanswered : unread.length;
  byId("unread").textContent = count ? String(count) : "";
  byId("sections").hidden = !caller;
  byId("caller").textContent = caller?.has_token ? caller.display_name : "";
  byId("sign-out").hidden = !caller?.has_token;
  byId("clock").hidden = !contest;
  document.title = `${unread.length > 0 ? `(${unread.length}) ` : ""}${title} · judge`;
  showNews(unread);
}

/** Keeps the bar current until the signal. @param {AbortSignal} signal */
export function showContestInBar(signal) {
  const loadNews = () => showErrorsIn(byId("news"), refreshInbox(signal));
  fill(byId("clock"), clockView(signal));
  watchContest(signal, () => showBar());
  watchInbox(signal, () => showBar());
  watchContestPart(signal, (contest) => contest.clarifications, loadNews);
  if (session.contest?.clarifications) loadNews();
}
