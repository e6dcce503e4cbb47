// A game is its list of moves. Python replays that for every question, so undo is a shorter list.

import { ask, queue, withdraw } from "../python/client";
import type { Game, Match, Position } from "../python/protocol";
import { work } from "./files";
import { kept } from "./storage";
import { Task } from "./task";

/** Until the user picks a game or an opponent, the page picks that which shows their own work. */
interface Seat extends Match {
  hasOurGame?: boolean;
  hasOurOpponent?: boolean;
}

export const games = new Task<Game[]>();
export const position = new Task<Position>();
export const reply = new Task<{ move: string; said: string }>();
export const match = kept<Seat | undefined>("match", undefined, false);
/** The moves of each game that has been left, by its settings, and of the one before New game. */
const shelf = kept<Record<string, string[]>>("games", {});
const seats = kept<Record<string, Seat>>("seats", {});

const keyOf = ({ game, setting, side, opponent }: Match) =>
  `${game} ${side} ${opponent} ${setting}`;
const gameOf = (seat?: Match) => games.answer.value?.find(({ name }) => name === seat?.game);

/** Brings the view up to date with the files. */
export async function resume(): Promise<void> {
  if (!games.isCurrent) {
    const request = queue("games", { work: work.value }, "finding your players");
    if (!(await games.follow(request, work.value))) return;
  }
  const [all = [], now] = [games.answer.value, match.value];
  const best = all.findLast(({ own }) => own !== null) ?? all[0];
  if (now && gameOf(now) && !(now.hasOurGame && now.moves.length === 0)) {
    // A reply that has failed stays in sight until the files change.
    if (!reply.isCurrent || !position.answer.value) sit(now, now.moves);
  } else if (best) begin(best, true);
}

export function begin({ name, setting }: Game, hasOurGame = false): void {
  const first = { game: name, setting, side: 0, opponent: 0, moves: [], hasOurOpponent: true };
  if (name !== match.value?.game) position.forget();
  const seat = name === match.value?.game ? match.value : (seats.value[name] ?? first);
  arrange({ ...seat, hasOurGame });
}

/** Turns to the game with these settings. Each keeps its own moves. */
export function arrange(changes: Partial<Seat>): void {
  const old = match.value;
  if (old) {
    shelf.value = { ...shelf.value, [keyOf(old)]: old.moves };
    seats.value = { ...seats.value, [old.game]: old };
  }
  const seat = { ...(old as Seat), hasOurGame: false, ...changes };
  sit(seat, shelf.value[keyOf(seat)] ?? []);
}

function sit(seat: Seat, moves: string[]): void {
  const isOpen = seat.hasOurOpponent && moves.length === 0;
  const next = { ...seat, opponent: isOpen ? (gameOf(seat)?.own ?? 0) : seat.opponent };
  withdraw("reply");
  reply.forget();
  advance({
    ...next,
    moves: next.opponent === seat.opponent ? moves : (shelf.value[keyOf(next)] ?? []),
  });
}

export function goTo(moves: string[]): void {
  if (match.value) sit({ ...match.value, hasOurGame: false }, moves);
}

export function move(name: string): void {
  if (match.value && !position.isPending.value) goTo([...match.value.moves, name]);
}

const lastKey = (seat: Match) => `last ${seat.game} ${seat.side}`;
const lastGames = kept<Record<string, Seat>>("last-games", {});
export const lastGame = () => match.value && lastGames.value[lastKey(match.value)];

export function startAgain(): void {
  const now = match.value as Seat;
  const hasMoved = now.moves.length > now.side;
  if (hasMoved) lastGames.value = { ...lastGames.value, [lastKey(now)]: now };
  shelf.value = { ...shelf.value, [keyOf(now)]: [] };
  goTo([]);
}

export function bringBack(): void {
  const last = lastGame();
  if (last) sit(last, last.moves);
}

async function advance(seat: Seat): Promise<void> {
  const { hasOurGame, hasOurOpponent, ...next } = seat;
  match.value = seat;
  const reached = await position.follow(ask("position", { match: next }, "drawing the board"));
  if (!reached?.isOpponentsTurn) return;
  const title = `waiting for a move in ${gameOf(next)?.title}`;
  const request = queue("reply", { work: work.value, match: next }, title);
  const answer = await reply.follow(request, work.value);
  if (answer) advance({ ...seat, moves: [...next.moves, answer.move] });
}
