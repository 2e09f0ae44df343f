// What a student is told. The server's own messages are written for programmers of its API.

import { isAdministrator, languageName } from "./session.js";
import { sentence } from "./widgets.js";

export const TIME_IS_UP = "Time is up, so nothing more can be submitted.";
const BUSY = "The server is very busy.";
const BROKEN = "Something went wrong on the server, by no fault of yours.";

/** By the error's code. */
const ERRORS = {
  "contest-not-over": "Some students still have time. Try again when everyone's is up.",
  "contest-over": "It came after your time was up, and does not count.",
  forbidden: "Only a teacher can see or do that.",
  "judge-error": BROKEN,
  "key-reused": "That was not sent. Please try again.",
  "no-contest": "No contest or exam is being held here.",
  "no-own-input": "This problem cannot be run on an input of your own.",
  "no-samples": "This problem has no samples to run.",
  "no-such-contestant": "No student has that name.",
  "no-such-file": "That file is no longer part of the statement. Reload the page.",
  "no-such-problem": "There is no such problem, or it is not open now.",
  "no-such-rejudging": "There is no such rejudging.",
  "no-such-run": "That run was lost. Please run it again.",
  "no-such-submission": "There is no such submission, or it is someone else's.",
  "no-token": "You are no longer signed in.",
  overloaded: BUSY,
  "queue-full": "Too many submissions are waiting to be judged.",
  "run-in-progress": "Your last run has not finished yet. Try again in a moment.",
  "scoreboard-hidden": "The scoreboard is not shown.",
  "too-large": "That is too long to send. Make it shorter.",
  "too-many-questions": "Many of your questions are still open. Wait for an answer first.",
  "too-many-requests": BUSY,
  "too-many-runs": "You have run your code very often. Wait a minute, or submit it.",
  "too-many-waiting": "Many of your submissions are still waiting to be judged.",
  "too-slow": "The connection is too slow.",
};

/** By the field that the server has refused. */
const FIELD_ERRORS = {
  encoding: "The judge does not know that encoding. Save the file as UTF-8, and choose it again.",
  file_name: "The judge cannot use that file's name. Rename the file, or paste its code.",
  input: "Your input is too long. It can have up to 1 MiB.",
  language: "That language cannot be used here. Choose another.",
  seconds: "Extra time can be from nothing to 30 days.",
  text: "A message cannot be empty, or longer than about 4,000 letters.",
};

/** @param {number} status @param {ErrorBody} body is empty if a proxy has answered */
export function errorText(status, { code = "", field = "", error }) {
  const own = code === "bad-field" ? FIELD_ERRORS[field] : ERRORS[code];
  // Only a teacher can act on the cause of a failure.
  if (error && (!own || (status >= 500 && isAdministrator()))) return sentence(error);
  return own ?? (status === 413 ? ERRORS["too-large"] : "The server is not answering properly.");
}

/** @param {string} language */
export const waitingText = (language) =>
  isAdministrator()
    ? `No worker has ${languageName(language)}. This is judged as soon as you start one that does.`
    : `Your code has arrived, but no computer can judge ${languageName(language)} just now. ` +
      "It will be judged as soon as one can. If that takes long, tell your teacher.";

/** What each verdict means. @type {Record<string, string>} */
export const ADVICE = {
  PC: "The program earned a part of the points.",
  WA: "The program's answer is not the expected one.",
  TLE: "The program took too long. Look for an endless loop, or for a faster method.",
  MLE: "The program used too much memory.",
  OLE: "The program printed far too much. Look for an endless loop.",
  RE: "The program crashed, or ended with an error.",
  CE: "The code did not compile. The compiler's messages are below.",
  JE: "The judge failed, by no fault of yours. Tell your teacher, who can have it judged again.",
};
