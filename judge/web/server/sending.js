// Sending a submission. It goes on when its view is left, since the user takes it for done.

import { request } from "./api.js";
import { showNotice } from "./notices.js";
import { problemTitle } from "./problems.js";
import { sessionSignal } from "./session.js";
import { anchor, submissionPath } from "./widgets.js";

const ARRIVAL_SHOWN_MS = 20_000;

/** The ids of the problems for which one is on its way. */
const underWay = new Set();

/** @param {string} [problem] any, if none is given */
export const isSending = (problem) => (problem ? underWay.has(problem) : underWay.size > 0);

/**
 * Opens the submission. Rejects with an ApiError, unless the view has been left.
 * @param {{problem: string}} body @param {string} key @param {AbortSignal} view
 * @param {(isStored: boolean) => boolean} onAnswer is called once the server has taken or refused
 *   it, and says whether the view still shows what was sent
 */
export async function sendSubmission(body, key, view, onAnswer) {
  const signal = sessionSignal();
  const subject = `Your submission to ${problemTitle(body.problem)}`;
  const tell = (news, className) => showNotice(signal, subject, [subject, " ", news], className);
  let waiting;
  const onLeft = () => (waiting = tell("is still being sent. Keep this page open."));
  view.addEventListener("abort", onLeft);
  underWay.add(body.problem);
  try {
    const options = { method: "POST", headers: { "Idempotency-Key": key }, body };
    const { id } = await request("submissions", signal, options).finally(() => {
      underWay.delete(body.problem);
      view.removeEventListener("abort", onLeft);
      waiting?.remove();
    });
    if (onAnswer(true) && !view.aborted) {
      location.hash = `#/${submissionPath(id)}`;
    } else {
      const arrived = tell(["has arrived.", anchor(submissionPath(id), "Open")]);
      setTimeout(() => arrived.remove(), ARRIVAL_SHOWN_MS);
    }
  } catch (error) {
    if (signal.aborted) return;
    onAnswer(false);
    if (!view.aborted) throw error;
    tell(`was refused. ${error.message}`, "failed");
  }
}

addEventListener("beforeunload", (event) => isSending() && event.preventDefault());
