// What the server has told of the signed-in user and of its languages.

/** @type {Session} */
export const session = { languages: [] };
let currentSession = new AbortController();
/** Is aborted when this user's session ends. */
export const sessionSignal = () => currentSession.signal;

export function clearSession() {
  currentSession.abort();
  currentSession = new AbortController();
  for (const key of Object.keys(session)) delete session[key];
  session.languages = [];
}

export const isAdministrator = () => session.caller?.role === "admin";
/** Without tokens, all submissions have one owner. */
export const seesOwners = () => Boolean(isAdministrator() && session.caller?.has_token);
/** Stands for the language of a submission that is outputs. */
export const OUTPUTS = "output";
/** @param {string} id */
export const languageName = (id) =>
  id === OUTPUTS ? "Output files" : (session.languages.find((each) => each.id === id)?.name ?? id);
/** Has the view at the present address loaded and drawn anew. */
export const redraw = () => dispatchEvent(new Event("redraw"));
