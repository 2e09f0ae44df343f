// Texts on show: inputs, the side-by-side diff, and sources.

const linesOf = (text) => (text === "" ? [] : text.split("\n"));

/** An excerpt is [its text's number, its first line, the whole size if it is only a part]. */
function excerptTitle(title, [text, , wholeSize]) {
  if (wholeSize) return `${title} (part of ${sizeText(wholeSize / 1024)})`;
  return texts[text] === "" ? `${title} (empty)` : title;
}

function block(title, text) {
  return text.trim() !== "" && [make("h4", null, title), make("pre", { tabIndex: 0 }, text)];
}

/** The line, with the words marked that the other line does not have in the same place. */
function markWords(line, other) {
  const theirs = other.trim().split(/\s+/);
  let place = 0;
  return line
    .split(/(\s+)/)
    .map((word) =>
      word.trim() === "" || word === theirs[place++] ? word : make("mark", null, word),
    );
}

function diffTable(failure) {
  const [answer, output] = [failure.answer, failure.output].map(([text, number]) => ({
    lines: linesOf(texts[text]),
    number,
    next: 0,
  }));
  const cells = (side, line, kind, other) =>
    line === undefined
      ? [make("td", "n"), make("td", "gap")]
      : [
          make("td", "n", side.number++),
          make("td", kind, other === undefined ? line : markWords(line, other)),
        ];
  const rows = [...texts[failure.rows]].map((row) => {
    const wanted = row === "+" ? undefined : answer.lines[answer.next++];
    const got = row === "-" ? undefined : output.lines[output.next++];
    const differs = row !== "=";
    return make(
      "tr",
      null,
      cells(answer, wanted, differs ? "wanted" : "", differs ? got : undefined),
      make("td", "sign", { x: "≠", "-": "−", "+": "+" }[row]),
      cells(output, got, differs ? "got" : "", differs ? wanted : undefined),
    );
  });
  return make(
    "table",
    "diff",
    make(
      "thead",
      null,
      make(
        "tr",
        null,
        make("td", "n"),
        make("th", null, excerptTitle("Expected", failure.answer)),
        make("td", "sign"),
        make("td", "n"),
        make("th", null, excerptTitle("Output", failure.output)),
      ),
    ),
    make("tbody", null, rows),
  );
}

function testView(sheet, row, test) {
  const code = CODES[row.verdicts[test]];
  const failure = row.failures.get(test);
  const message = failure && texts[failure.message];
  const usage = code !== "SKIP" && [
    `${timeText(row.times[test])} of ${timeText(row.timeLimit)} · `,
    `${sizeText(row.memories[test])} of ${sizeText(row.memoryLimit)}`,
  ];
  return card(
    [sheet.tests[test], " ", badge(code, MEANINGS[code]), " ", make("small", null, usage)],
    code === "SKIP" &&
      make("p", "quiet", "It could not change the score. --all runs such tests too."),
    failure && make("p", "message", failure.input ? message.split("\n")[0] : message),
    failure?.input && [
      !sheet.interactive && make("div", { className: "limited", tabIndex: 0 }, diffTable(failure)),
      block(excerptTitle("Input", failure.input), texts[failure.input[0]]),
      block("The end of standard error", texts[failure.errors]),
    ],
    failure?.talk !== undefined && block("The conversation", texts[failure.talk]),
    failure &&
      !failure.input &&
      code !== "JE" &&
      make("p", "quiet", "To keep the report small, it has the output of earlier failures only."),
  );
}

/** Lines `first` to `last` of a source, with those marked that `isSame` picks. */
function sourceTable(text, first = 1, last = Infinity, isSame = () => false) {
  return make(
    "table",
    "code",
    linesOf(text)
      .slice(first - 1, last)
      .map((line, i) =>
        make(
          "tr",
          isSame(first + i) ? "same" : "",
          make("td", "n", first + i),
          make("td", null, line),
        ),
      ),
  );
}

function sourcesView(row, isSame = () => false) {
  return row.sources.map(([name, text, isCut], file) => [
    make("h4", null, name, isCut && " (its start)"),
    sourceTable(text, 1, Infinity, (line) => isSame(file, line)),
  ]);
}
