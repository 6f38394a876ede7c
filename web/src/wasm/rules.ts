// The small module. Its calls are so short that it runs on the page's own thread.

import { download } from "./download.ts";
import { instantiate, type Send } from "./module.ts";
import type { Message, RulesCalls } from "./protocol.ts";

let send: Send;
let last: Message;

export async function loadRules() {
  send = await instantiate(await download(RULES_MODULE), (json) => {
    last = JSON.parse(json);
  });
}

export function rules<Name extends keyof RulesCalls>(name: Name, args: RulesCalls[Name][0]) {
  send(name, args);
  if ("error" in last) throw new Error(last.error);
  return (last as { answer: RulesCalls[Name][1] }).answer;
}

/** The same for what a person or a link supplied, which may well be refused. */
export function tryRules<Name extends keyof RulesCalls>(name: Name, args: RulesCalls[Name][0]) {
  try {
    return rules(name, args);
  } catch (error) {
    return error as Error;
  }
}
