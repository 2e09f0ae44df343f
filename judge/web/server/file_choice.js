// Reading a source file that the user chooses, and its encoding if it is not Unicode.

import { button, fill, make } from "../shared/elements.js";
import { sizeText } from "../shared/format.js";
import { decodeSource, decodeUnicode, ENCODINGS, fromBase64, toBase64 } from "./source.js";
import { deviceStorage } from "./storage.js";

export const LARGEST_FILE = 4 << 20;

/** Resolves to a part of a draft, or to what is wrong. @param {File} file */
async function readSource(file) {
  if (file.size > LARGEST_FILE)
    return `${file.name} is larger than ${sizeText(LARGEST_FILE / 1024)}.`;
  const buffer = await file.arrayBuffer().catch(() => null);
  if (!buffer) return `${file.name} cannot be read.`;
  const bytes = new Uint8Array(buffer);
  // Only a file that is not Unicode has an encoding, which is empty until one is chosen.
  const encoding =
    decodeUnicode(bytes) === null ? (deviceStorage.get("encoding") ?? "") : undefined;
  const text = decodeSource(bytes, encoding);
  if (text.includes("\0")) return `${file.name} is not a source file.`;
  return { text, file: { name: file.name, base64: toBase64(bytes), encoding } };
}

/**
 * @typedef {{text: string, file: SourceFile}} Chosen
 * @param {{onFile(chosen: Chosen): void, onEncoding(chosen: Chosen): void,
 *          onError(text: string): void}} handlers
 */
export function fileChoice({ onFile, onEncoding, onError }) {
  async function open(file) {
    const chosen = await readSource(file);
    if (typeof chosen === "string") onError(chosen);
    else onFile(chosen);
  }
  const picker = make("input", { type: "file", id: "file", hidden: true });
  picker.onchange = async () => {
    if (picker.files?.length) await open(picker.files[0]);
    // Otherwise the same file could not be chosen again after it was edited.
    picker.value = "";
  };
  const origin = make("span", "quiet origin");
  const encoding = make(
    "select",
    { id: "encoding", "aria-label": "The file's encoding" },
    make("option", { value: "" }, "Not UTF-8: choose its encoding"),
    Object.entries(ENCODINGS).map(([value, name]) =>
      make("option", { value }, `${name} (${value})`),
    ),
  );
  return {
    open,
    control: [button("Choose a file…", () => picker.click()), picker],
    status: [origin, encoding],
    /** @param {SourceFile} [file] */
    show(file) {
      fill(origin, file?.name);
      encoding.hidden = file?.encoding === undefined;
      encoding.value = file?.encoding ?? "";
      encoding.onchange = () => {
        if (!file) return;
        deviceStorage.set("encoding", encoding.value);
        const text = decodeSource(fromBase64(file.base64), encoding.value);
        onEncoding({ text, file: { ...file, encoding: encoding.value } });
      };
    },
  };
}
