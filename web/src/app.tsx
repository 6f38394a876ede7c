import type { ComponentType } from "preact";
import { Button } from "./components/controls.tsx";
import { Icon } from "./components/icon.tsx";
import { EngineProgress } from "./components/progress.tsx";
import { useDroppedFiles } from "./files.ts";
import { dismiss, notices } from "./notices.ts";
import { linkToView, type View, view } from "./route.ts";
import { importBackup } from "./storage/backup.ts";
import { openFile } from "./views/analyse/state.ts";
import { AnalyseView } from "./views/analyse/view.tsx";
import { GamesView } from "./views/games.tsx";
import { PlayView } from "./views/play/view.tsx";
import { PractiseView } from "./views/practise/view.tsx";
import { reviewFile } from "./views/review/state.ts";
import { ReviewView } from "./views/review/view.tsx";
import { WatchView } from "./views/watch/view.tsx";

/** Each view's name in the menu, and what it does with a file that is dropped or pasted. */
const VIEWS: Record<View, { label: string; Content: ComponentType; open: (file: File) => void }> = {
  play: { label: "Play", Content: PlayView, open: openFile },
  analyse: { label: "Analyse", Content: AnalyseView, open: openFile },
  review: { label: "Review", Content: ReviewView, open: reviewFile },
  practise: { label: "Practise", Content: PractiseView, open: reviewFile },
  watch: { label: "Watch", Content: WatchView, open: openFile },
  games: { label: "My games", Content: GamesView, open: importBackup },
};
const ACTIVITIES = ["play", "analyse", "review", "practise", "watch"] as const;

const Tab = ({ name }: { name: View }) => (
  <a class="tab" href={linkToView(name)} aria-current={view.value === name && "page"}>
    <Icon name={name} />
    {VIEWS[name].label}
  </a>
);

const Notices = () => (
  <div class="notices">
    {notices.value.map(({ text, isProblem }) => (
      <div key={text} class={isProblem ? "problem" : ""} role={isProblem ? "alert" : "status"}>
        <p>{text}</p>
        <Button label="Close" icon="close" look="icon-only" onClick={() => dismiss(text)} />
      </div>
    ))}
  </div>
);

export function App() {
  const { label, Content, open } = VIEWS[view.value];
  useDroppedFiles(open);
  return (
    <>
      <header class="top">
        <span class="brand">
          pilot<b>2048</b>
        </span>
        <nav class="tabs" aria-label="Activities">
          {ACTIVITIES.map((name) => (
            <Tab key={name} name={name} />
          ))}
        </nav>
        <Tab name="games" />
      </header>
      <EngineProgress />
      <main aria-label={label}>
        <Content />
      </main>
      <Notices />
    </>
  );
}
