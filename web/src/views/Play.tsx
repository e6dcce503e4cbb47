import { useEffect } from "preact/hooks";
import { Board } from "../parts/Board";
import { Choice } from "../parts/Choice";
import { Said, Trouble } from "../parts/Report";
import { Waiting } from "../parts/Waiting";
import type { Game, Match, Position } from "../python/protocol";
import { work } from "../state/files";
import {
  arrange,
  begin,
  bringBack,
  games,
  goTo,
  lastGame,
  match,
  move,
  position,
  reply,
  resume,
  startAgain,
} from "../state/match";
import { download } from "../state/transfer";

const numbered = (titles: string[]) => titles.map((title, index) => [index, title] as const);

function Settings({ all, game, now }: { all: Game[]; game: Game; now: Match }) {
  return (
    <div class="fields">
      <Choice
        label="Game"
        value={all.indexOf(game)}
        options={numbered(all.map(({ title }) => title))}
        choose={(index) => begin(all[index] ?? game)}
      />
      <Choice
        label="Opponent"
        value={now.opponent}
        options={numbered(game.opponents)}
        choose={(opponent) => arrange({ opponent, hasOurOpponent: false })}
      />
      <Choice
        label="You play"
        value={now.side}
        options={numbered(game.sides)}
        choose={(side) => arrange({ side })}
      />
      <label class="field short">
        <span>{game.settingName}</span>
        <input
          key={game.name}
          defaultValue={now.setting}
          onChange={({ currentTarget }) => arrange({ setting: currentTarget.value.trim() })}
        />
      </label>
    </div>
  );
}

function Table({ game, now, at }: { game: Game; now: Match; at: Position }) {
  const { scene, status, otherMoves, undo, listing } = at;
  const said = reply.answer.value?.said;
  const listingName = `${game.name}-as-${game.sides[now.side]?.toLowerCase()}.txt`;
  return (
    <div class="table" tabIndex={-1}>
      <div class="verdict" role="status">
        <p class={`turn ${reply.isPending.value ? "working" : ""}`}>{status}</p>
        <p class="faint">{scene.summary}</p>
        <Trouble task={reply} again={() => goTo(now.moves)} />
      </div>
      <div class="board-frame">
        <Board scene={scene} move={move} />
      </div>
      <div class="side">
        <div class="row">
          {otherMoves.map((name) => (
            <button key={name} type="button" class="primary other-move" onClick={() => move(name)}>
              {name}
            </button>
          ))}
          <button
            type="button"
            aria-disabled={undo === null}
            onClick={() => undo !== null && goTo(now.moves.slice(0, undo))}
          >
            Undo
          </button>
          <button type="button" onClick={startAgain}>
            New game
          </button>
          {undo === null && lastGame() && (
            <button type="button" onClick={bringBack}>
              Bring back the last game
            </button>
          )}
          {listing !== null && (
            <button type="button" onClick={() => download(listingName, listing)}>
              Save the listing
            </button>
          )}
        </div>
        <small class="faint">
          Against: {game.opponents[now.opponent]}. Your game with each opponent, on each side, is
          kept.
        </small>
        <ol class="moves" aria-label="Moves">
          {now.moves.map((name, index) => (
            <li key={index}>
              <span class="faint">{index % 2 === now.side ? "You" : "Opponent"}</span> {name}
            </li>
          ))}
        </ol>
        {said && <Said text={said} />}
      </div>
    </div>
  );
}

export function Play() {
  useEffect(() => void resume(), [work.value]);
  const [all, now, at] = [games.answer.value, match.value, position.answer.value];
  const game = all?.find(({ name }) => name === now?.game);
  return (
    <div class="sheet narrow">
      <header>
        <h2>{game?.title ?? "Play"}</h2>
        <p>{game?.howToPlay}</p>
      </header>
      {all && game && now && <Settings all={all} game={game} now={now} />}
      {!at && (games.isPending.value || position.isPending.value) && <Waiting />}
      <div role="status">
        <Trouble task={games} again={resume} />
        <Trouble task={position} />
      </div>
      {game && now && at && <Table game={game} now={now} at={at} />}
    </div>
  );
}
