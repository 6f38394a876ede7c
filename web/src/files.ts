// Files that the person brings or takes away.

import { useEffect } from "preact/hooks";
import { isTyping } from "./keys.ts";
import { complain } from "./notices.ts";

/** The command line's limit for a game. No screenshot is as large. */
const MOST_MEBIBYTES = 64;
/** Time for the browser to begin the download. */
const LINK_LIFE_MS = 60_000;

/** Whether `file` is small enough to be read. If not, the person is told. */
export function isReadable(file: File) {
  const fits = file.size <= MOST_MEBIBYTES << 20;
  if (!fits) complain(`${file.name} is larger than ${MOST_MEBIBYTES} MiB, so it was not read.`);
  return fits;
}

export function saveFile(file: File) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(file);
  link.download = file.name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), LINK_LIFE_MS);
}

/** Gives `open` what is dropped or pasted anywhere on the page. Text arrives as a file too. */
export function useDroppedFiles(open: (file: File) => void) {
  useEffect(() => {
    const take = (event: Event, data: DataTransfer | null) => {
      const text = isTyping(event) ? "" : data?.getData("text");
      const file = data?.files[0] ?? (text && new File([text], "the pasted text"));
      if (!file) return;
      event.preventDefault();
      open(file);
    };
    const listening = new AbortController();
    const options = { signal: listening.signal };
    document.addEventListener("dragover", (event) => event.preventDefault(), options);
    document.addEventListener("drop", (event) => take(event, event.dataTransfer), options);
    document.addEventListener("paste", (event) => take(event, event.clipboardData), options);
    return () => listening.abort();
  }, [open]);
}
