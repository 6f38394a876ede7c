import { effect } from "@preact/signals";
import { render } from "preact";
import { App } from "./app.tsx";
import { loadGames } from "./storage/games.ts";
import { loadSettings, settings } from "./storage/settings.ts";
import { restoreReview } from "./views/review/state.ts";
import { loadEngine } from "./wasm/engine.ts";
import { loadRules } from "./wasm/rules.ts";
import "./styles/base.css";
import "./styles/layout.css";
import "./styles/controls.css";
import "./styles/tiles.css";
import "./styles/board.css";
import "./styles/cards.css";

loadSettings();
effect(() => {
  document.documentElement.dataset.theme = settings.value.theme;
});

const Failure = ({ error }: { error: unknown }) => (
  <p class="loading" role="alert">
    The page could not start. It needs a connection on the first visit, and a browser from 2024 or
    later. ({`${error}`})
  </p>
);

async function start() {
  try {
    await loadRules();
  } catch (error) {
    return <Failure error={error} />;
  }
  loadGames();
  // The board is playable while these arrive.
  loadEngine();
  restoreReview();
  return <App />;
}

start().then((content) => {
  document.body.replaceChildren();
  render(content, document.body);
});
