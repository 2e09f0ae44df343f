// What can be said of the class as a whole.

const HARDEST_SHOWN = 6;
const MOST_CLUSTERS = 30;

const wasGraded = (result) => result.settled && result.label !== "missing";
const studentLink = (sheet, index, test) =>
  link(students[index].name, () => openStudent(sheet, index, test));

function summaryTiles(results) {
  const scores = results
    .filter(wasGraded)
    .map((result) => result.score)
    .sort((a, b) => a - b);
  const count = (pick) => results.filter(pick).length;
  const figure = (value) => (scores.length > 0 ? rounded(value, 1) : "–");
  return make(
    "div",
    "tiles",
    tile(results.length, `${person}s`),
    tile(
      count((result) => result.label === "AC"),
      "fully accepted",
    ),
    tile(
      figure(scores.reduce((sum, score) => sum + score, 0) / scores.length),
      "mean of those graded",
    ),
    tile(figure((scores[(scores.length - 1) >> 1] + scores[scores.length >> 1]) / 2), "median"),
    book.isClass &&
      tile(
        count((result) => result.label === "missing"),
        "missing",
      ),
    tile(
      count((result) => !result.settled),
      "need a look",
    ),
  );
}

/** Ten bars for the tenths of the whole, and one for the shares from 1 up. */
function histogram(shares, labels, { isLow = false, isLastBad = false } = {}) {
  const counts = labels.map(() => 0);
  for (const share of shares) counts[Math.max(0, Math.min(10, Math.floor(10 * share + 1e-9)))]++;
  const scale = (isLow ? 22 : 90) / Math.max(1, ...counts);
  const summary = counts
    .map((count, i) => count > 0 && `${labels[i]}: ${count}`)
    .filter(Boolean)
    .join(", ");
  return make(
    "div",
    { className: isLow ? "chart low" : "chart", role: "img", "aria-label": summary },
    counts.map((count, i) =>
      make(
        "div",
        isLastBad && i === 10 ? "over" : "",
        count > 0 && count,
        make("i", { style: `height:${Math.ceil(count * scale)}px` }),
        make("small", null, labels[i]),
      ),
    ),
  );
}

function distributionCard(results) {
  const scores = results.filter(wasGraded).map((result) => result.score);
  const most = (results[0].max ?? greatest(scores)) || 1;
  const labels = Array.from(
    { length: 11 },
    (_, i) => rounded((most * i) / 10, 1) + (i < 10 ? "+" : ""),
  );
  return card(
    "Scores",
    histogram(
      scores.map((score) => score / most),
      labels,
    ),
  );
}

function limitsCard(sheet) {
  const labels = Array.from({ length: 11 }, (_, i) => (i < 10 ? `${10 * i}%` : "over"));
  const chart = (title, letter, share) => [
    make("h3", null, title),
    histogram(
      sheet.rows
        .filter((row) => row.hasRun)
        .map((row) => (row.verdicts.includes(letter) ? 1 : Math.min(0.99, share(row)))),
      labels,
      { isLow: true, isLastBad: true },
    ),
  ];
  return make(
    "section",
    "card",
    chart("Slowest test against the limit", "T", (row) => row.time / row.timeLimit),
    chart("Peak memory against the limit", "M", (row) => row.memory / row.memoryLimit),
  );
}

function hardestCard(sheet) {
  const tests = sheet.tests.map((name, test) => ({ name, test, ran: 0, failed: [] }));
  for (const row of sheet.rows) {
    tests.forEach((each, test) => {
      if ("SJ".includes(row.verdicts[test])) return;
      each.ran++;
      if (row.verdicts[test] !== "A") each.failed.push(row.student);
    });
  }
  const hardest = tests
    .filter((each) => each.failed.length > 0)
    .sort((a, b) => b.failed.length - a.failed.length);
  return card(
    "Most failed tests",
    hardest.length === 0
      ? make("p", "quiet", "Nobody failed a test.")
      : make(
          "table",
          "list hardest",
          hardest.slice(0, HARDEST_SHOWN).map(({ name, test, ran, failed }) =>
            make(
              "tr",
              null,
              make(
                "td",
                null,
                link(name, () => openStudent(sheet, failed[0], test, failed)),
              ),
              make(
                "td",
                "r",
                `${failed.length} `,
                make("small", null, `of ${ran} run`),
                meter(failed.length / ran),
              ),
            ),
          ),
        ),
  );
}

/** Those who gave one wrong output on a test. The same people on further tests are one cluster. */
function findClusters(sheet) {
  const byOutput = new Map();
  for (const row of sheet.rows) {
    for (const [test, failure] of row.failures) {
      if (failure.same === undefined) continue;
      const key = `${test} ${failure.same}`;
      if (!byOutput.has(key)) byOutput.set(key, { test, members: [], tests: 0 });
      byOutput.get(key).members.push(row.student);
    }
  }
  const byMembers = new Map();
  for (const cluster of [...byOutput.values()].sort((a, b) => a.test - b.test)) {
    if (cluster.members.length < 2) continue;
    const key = cluster.members.join();
    if (!byMembers.has(key)) byMembers.set(key, cluster);
    byMembers.get(key).tests++;
  }
  return [...byMembers.values()].sort(
    (a, b) => b.members.length - a.members.length || b.tests - a.tests,
  );
}

function clustersCard(sheet) {
  const clusters = findClusters(sheet)
    .slice(0, MOST_CLUSTERS)
    .map(({ test, members, tests }) => {
      const failure = sheet.rows[members[0]].failures.get(test);
      return make(
        "details",
        "cluster",
        make(
          "summary",
          null,
          `${countOf(members.length, person)} on ${sheet.tests[test]}`,
          tests > 1 && ` and ${tests - 1} more`,
          make("p", "quiet", texts[failure.message].split("\n")[0]),
        ),
        make(
          "div",
          "row",
          members.map((index) => studentLink(sheet, index, test)),
        ),
      );
    });
  return card(
    "The same wrong output",
    make(
      "p",
      "quiet",
      clusters.length > 0
        ? "Those who print the same wrong thing often share a misunderstanding."
        : "No two gave the same wrong output.",
    ),
    make("div", "limited", clusters),
  );
}

function similarCard(sheet) {
  const rows = sheet.similar.map((pair) => [
    link(pair.students.map((index) => students[index].name).join(" and "), () =>
      openPair(sheet, pair),
    ),
    [percent(pair.similarity), meter(pair.similarity)],
  ]);
  return card(
    "Similar submissions",
    make("p", "quiet", rows.length > 0 ? LEAD_NOTICE : "No two are notably alike."),
    rows.length > 0 && make("div", "limited similar", listTable(["Pair", "Alike "], rows)),
  );
}

function changesCard() {
  return (
    book.changes.length > 0 &&
    card(
      "Scores that changed since the last run",
      make(
        "div",
        "limited",
        listTable(
          ["Who", "Before ", "Now "],
          book.changes.map(([index, before, after]) => [
            studentLink(sheets[0], index),
            rounded(before),
            rounded(after),
          ]),
        ),
      ),
    )
  );
}

function attentionCard() {
  const rows = students.flatMap((student, index) => {
    const remarks = [...(student.total.settled ? [] : student.reasons), ...student.notes];
    const sheet = sheets.find((each) => !each.rows[index].result.settled) ?? sheets[0];
    return remarks.length === 0
      ? []
      : [[studentLink(sheet, index), badge(student.total.label), remarks.join("; ")]];
  });
  return (
    rows.length > 0 &&
    card("Worth a look", make("div", "limited", listTable(["Who", "Result", "Why"], rows)))
  );
}

function checksCard() {
  const status = (check) => {
    if (check.findings.some((finding) => finding.isError)) return badge("WA", "fail");
    if (check.findings.length > 0) return badge("warn", "warning");
    return check.wasRun ? badge("AC", "ok") : badge("SKIP", "not run");
  };
  const findings = book.checks
    .flatMap((check) => check.findings)
    .sort((a, b) => b.isError - a.isError);
  return [
    card(
      "Checks",
      listTable(
        ["Status", "Check", "Summary"],
        book.checks.map((check) => [status(check), check.title, check.summary]),
      ),
    ),
    findings.length > 0 &&
      card(
        "Findings",
        make(
          "div",
          "limited",
          listTable(
            ["Level", "Code", "Subject", "Message"],
            findings.map((finding) => [
              finding.isError ? badge("WA", "error") : badge("warn", "warning"),
              finding.code,
              finding.subject,
              make("p", "message", finding.message),
            ]),
          ),
        ),
      ),
  ];
}
