import { useLayoutEffect, useMemo, useState } from "preact/hooks";
import { AdviceCard, bestArrow } from "../../components/advice.tsx";
import { BoardView } from "../../components/board.tsx";
import { Button, Choice, KeyHelp, LevelChoice, SizePicker } from "../../components/controls.tsx";
import { useKeys } from "../../keys.ts";
import { amendRoute, navigate, route } from "../../route.ts";
import { createGame, deleteGame, findGame, type Game, games } from "../../storage/games.ts";
import { changeSettings, settings } from "../../storage/settings.ts";
import { boardText, capitalised, sizeOf, whole } from "../../text.ts";
import { about, gradesOn, useAdvice } from "../../wasm/advice.ts";
import type { Direction, MoveAdvice, Position } from "../../wasm/protocol.ts";
import { rules } from "../../wasm/rules.ts";
import { reviewGame } from "../review/state.ts";
import { startGame, undoMove } from "./actions.ts";
import { useAutoplay } from "./autoplay.ts";
import { isWarningOn, Warnings } from "./warnings.ts";

/** The address names the game, so that each tab keeps its own. Otherwise it is the latest. */
export function PlayView() {
  const game = findGame(route.value.get("play") ?? "");
  useLayoutEffect(() => {
    if (!game) amendRoute({ play: (games.value[0] ?? createGame("4x4")).id });
  });
  return game ? <Playing key={game.id} game={game} /> : null;
}

function Playing({ game }: { game: Game }) {
  const position = useMemo(() => rules("replay", game), [game]);
  const warnings = useMemo(() => new Warnings(game.id), [game.id]);
  const [isAutoplaying, setAutoplaying] = useAutoplay(game.id);
  const [hintedMoves, setHintedMoves] = useState<string>();
  const [size, setSize] = useState(sizeOf(game.start));
  const isOver = position.legal.length === 0;
  const isHinted = hintedMoves === game.moves && !isOver;
  const answer = useAdvice(isHinted ? about(position.board) : undefined);
  // The coach grades the moves while the person thinks.
  useAdvice(isWarningOn() && !isAutoplaying ? gradesOn(position.board) : undefined);
  const { held } = warnings;

  const move = (direction: Direction) => {
    setAutoplaying(false);
    warnings.attempt(direction);
  };
  const undo = () => {
    setAutoplaying(false);
    warnings.clear();
    undoMove(game.id);
  };
  const hint = () => setHintedMoves(isHinted ? undefined : game.moves);
  const toggleAutoplay = () => {
    warnings.clear();
    setAutoplaying(!isAutoplaying);
  };
  const newGame = () => {
    startGame(size);
    if (!game.moves) deleteGame(game.id);
  };
  useKeys(move, { h: hint, u: undo, t: toggleAutoplay, escape: () => warnings.clear() });

  const heldArrow = held?.grade ? { direction: held.direction, grade: held.grade } : undefined;
  return (
    <div class="board-layout">
      <div class="stage">
        <Scores position={position} />
        <BoardView
          position={position}
          arrow={isHinted ? bestArrow(answer) : heldArrow}
          onMove={move}
        >
          {isOver && (
            <>
              <h2>Game over</h2>
              <div class="row">
                <Button label="Review this game" look="primary" onClick={() => reviewGame(game)} />
                <Button label="Play again" onClick={newGame} />
              </div>
            </>
          )}
        </BoardView>
        <div class="toolbar">
          <Button label="Undo" icon="undo" shortcut="U" isOff={!game.moves} onClick={undo} />
          <Button label="Hint" icon="hint" shortcut="H" isOff={isOver} onClick={hint} />
          <Button
            label={isAutoplaying ? "Stop" : "Take over"}
            icon={isAutoplaying ? "pause" : "start"}
            shortcut="T"
            isOff={isOver}
            onClick={toggleAutoplay}
          />
        </div>
      </div>
      <div class="panel">
        {held && (
          <Warning
            move={held}
            onPlay={() => move(held.direction)}
            onKeep={() => warnings.clear()}
          />
        )}
        {isHinted && <AdviceCard answer={answer} onMove={move} />}
        <section class="card" aria-label="Game">
          <div class="row">
            <Button label="New game" icon="add" look="primary" onClick={newGame} />
            <SizePicker size={size} onChange={setSize} />
          </div>
          <div class="row">
            <Button
              label="Analyse position"
              icon="analyse"
              onClick={() => navigate({ board: boardText(position.board) })}
            />
            <Button
              label="Review game"
              icon="review"
              isOff={!game.moves}
              onClick={() => reviewGame(game)}
            />
          </div>
        </section>
        <CoachSettings />
        <KeyHelp>
          Move with the arrow keys or <kbd>W</kbd> <kbd>A</kbd> <kbd>S</kbd> <kbd>D</kbd>.{" "}
          <kbd>H</kbd> gives a hint, <kbd>U</kbd> undoes, and <kbd>T</kbd> lets the coach take over.
        </KeyHelp>
      </div>
    </div>
  );
}

function Scores({ position }: { position: Position }) {
  const figures = {
    Score: whole(position.score),
    Moves: whole(position.moves),
    "Largest tile": Math.max(...position.board.flat()),
  };
  return (
    <dl class="scores">
      {Object.entries(figures).map(([name, figure]) => (
        <div key={name}>
          <dt>{name}</dt>
          <dd data-figure={name}>{figure}</dd>
        </div>
      ))}
    </dl>
  );
}

function Warning(props: { move: MoveAdvice; onPlay: () => void; onKeep: () => void }) {
  const { direction, grade, reason, chance } = props.move;
  return (
    <section class="card remark warning" data-grade={grade} role="alert">
      <h2>
        {capitalised(direction)} would be a {grade}
      </h2>
      <p>
        {capitalised(direction)}: {chance}. {reason}
      </p>
      <div class="row">
        <Button label="Think again" look="primary" shortcut="Escape" onClick={props.onKeep} />
        <Button label="Play it anyway" onClick={props.onPlay} />
      </div>
    </section>
  );
}

function CoachSettings() {
  return (
    <section class="card" aria-label="Coach">
      <Choice
        label="Warn me before"
        options={[
          ["never", "Nothing"],
          ["blunder", "Blunders"],
          ["mistake", "Mistakes too"],
        ]}
        value={settings.value.warning}
        onChange={(warning) => changeSettings({ warning })}
      />
      <LevelChoice />
      <Choice
        label="Pace when the coach takes over"
        options={[
          ["slow", "Slow"],
          ["normal", "Normal"],
          ["fast", "Fast"],
        ]}
        value={settings.value.pace}
        onChange={(pace) => changeSettings({ pace })}
      />
    </section>
  );
}
