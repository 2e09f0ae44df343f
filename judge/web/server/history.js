// Lists of earlier submissions.

const HISTORY_PAGE = 25;

function submissionsTable(submissions, namesProblems) {
  const columns = [
    ["Submitted", (each) => anchor(submissionPath(each.id), dateText(each.created_at))],
    seesOwners() && ["Owner", (each) => each.owner],
    namesProblems && ["Problem", (each) => problemNames.get(each.problem) ?? each.problem],
    ["Language", (each) => languageName(each.language)],
    ["Verdict", statusBadge],
    ["Score ", pointsText],
  ].filter(Boolean);
  const table = listTable(
    columns.map(([title]) => title),
    submissions.map((each) => columns.map(([, cell]) => cell(each))),
  );
  table.classList.add("history");
  return table;
}

/** One page, which keeps itself up to date. `footer` makes its links from the next cursor. */
async function historyList(query, signal, footer) {
  const list = make("div");
  const load = () => request(withQuery("submissions", query), signal);
  const show = ({ submissions, next }) => {
    const focused = list.contains(document.activeElement) && document.activeElement.href;
    fill(
      list,
      submissions.length > 0
        ? submissionsTable(submissions, !query.problem)
        : make("p", "empty", "No submissions yet."),
      footer(next),
    );
    [...list.querySelectorAll("a")].find(({ href }) => href === focused)?.focus();
  };
  const refresh = async (page) => {
    while (page.submissions.some(({ status }) => status !== "finished")) {
      await pause(2000, signal);
      const newer = await load();
      if (JSON.stringify(newer) !== JSON.stringify(page)) show((page = newer));
    }
  };
  const first = await load();
  show(first);
  reportIn(list, refresh(first));
  return list;
}

async function historyView(signal, { problem, cursor }) {
  if (!session.knowsProblems) session.knowsProblems = Boolean(await loadProblems(signal));
  const step = (text, to, id) =>
    Object.assign(anchor(withQuery("submissions", { problem, cursor: to }), text, "control"), {
      id,
    });
  const list = await historyList(
    { problem, cursor, limit: HISTORY_PAGE },
    signal,
    (next) =>
      (cursor || next) &&
      make(
        "nav",
        { className: "row", "aria-label": "Pages" },
        cursor && step("Newest", null, "newest"),
        next && step("Older", next, "older"),
      ),
  );
  const title = seesOwners() ? "All submissions" : "Submissions";
  const subject = problem && [
    " to ",
    anchor(problemPath(problem), problemNames.get(problem) ?? problem),
  ];
  const top = make("header", null, heading(title, subject));
  return { title, content: make("div", "narrow", top, make("section", "card", list)) };
}
