import { useEffect } from "preact/hooks";
import { Board } from "../parts/Board";
import { Choice } from "../parts/Choice";
import { Waiting } from "../parts/Waiting";
import type { Game, Match, Position } from "../python/protocol";
import { begin, change, games, match, move, position, reply, resume } from "../state/match";
import { saveFile } from "../state/transfer";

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
        choose={(opponent) => change({ opponent })}
      />
      <Choice
        label="You play"
        value={now.side}
        options={numbered(game.sides)}
        choose={(side) => change({ side, moves: [] })}
      />
      <label class="field short">
        <span>{game.settingName}</span>
        <input
          key={game.name}
          defaultValue={now.setting}
          onChange={({ currentTarget }) => change({ setting: currentTarget.value, moves: [] })}
        />
      </label>
    </div>
  );
}

function Table({ game, now, at }: { game: Game; now: Match; at: Position }) {
  const { scene, status, otherMoves, undo, listing } = at;
  const problem = reply.problem.value;
  const listingName = `${game.name}-as-${game.sides[now.side]?.toLowerCase()}.txt`;
  return (
    <div class="table">
      <div class="board-frame">
        <Board scene={scene} move={move} />
      </div>
      <div class="side">
        <div role="status">
          <p class={`turn ${reply.isPending.value ? "working" : ""}`}>{status}</p>
          <p class="faint">{scene.summary}</p>
          {problem && <p class="callout bad">{problem}</p>}
        </div>
        <div class="row">
          {otherMoves.map((name) => (
            <button key={name} type="button" class="primary other-move" onClick={() => move(name)}>
              {name}
            </button>
          ))}
          {problem && (
            <button type="button" class="primary" onClick={() => change({})}>
              Try again
            </button>
          )}
          <button
            type="button"
            aria-disabled={undo === null}
            onClick={() => undo !== null && change({ moves: now.moves.slice(0, undo) })}
          >
            Undo
          </button>
          <button type="button" onClick={() => change({ moves: [] })}>
            New game
          </button>
          {listing !== null && (
            <button type="button" onClick={() => saveFile(listingName, listing)}>
              Save the listing
            </button>
          )}
        </div>
        <ol class="moves" aria-label="Moves">
          {now.moves.map((name, index) => (
            <li key={index}>
              <span class="faint">{index % 2 === now.side ? "You" : "Opponent"}</span> {name}
            </li>
          ))}
        </ol>
        {reply.answer.value?.said && <pre class="faint">{reply.answer.value.said}</pre>}
      </div>
    </div>
  );
}

export function Play() {
  useEffect(() => void resume(), []);
  const [all, now, at] = [games.answer.value, match.value, position.answer.value];
  const game = all?.find(({ name }) => name === now?.game);
  const problem = games.problem.value || position.problem.value;
  return (
    <div class="sheet narrow">
      <header>
        <h2>{game?.title ?? "Play"}</h2>
        <p>{game?.howToPlay}</p>
      </header>
      {games.isPending.value && <Waiting />}
      {all && game && now && <Settings all={all} game={game} now={now} />}
      {problem && (
        <p role="status" class="callout bad">
          {problem}
        </p>
      )}
      {game && now && at && <Table game={game} now={now} at={at} />}
    </div>
  );
}
