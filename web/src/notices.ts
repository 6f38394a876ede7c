import { signal } from "@preact/signals";

export interface Notice {
  text: string;
  isProblem: boolean;
}

const GOOD_NEWS_MS = 3000;
const MOST_SHOWN = 3;

export const notices = signal<Notice[]>([]);

export function dismiss(text: string) {
  notices.value = notices.value.filter((notice) => notice.text !== text);
}

function show(notice: Notice) {
  dismiss(notice.text);
  notices.value = [...notices.value, notice].slice(-MOST_SHOWN);
}

/** Says that something worked, for a moment. */
export function inform(text: string) {
  show({ text, isProblem: false });
  setTimeout(() => dismiss(text), GOOD_NEWS_MS);
}

/** Says that something failed, until the person closes the notice. */
export const complain = (text: string) => show({ text, isProblem: true });
