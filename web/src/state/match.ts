// A game is its list of moves. Python replays that for every question, so undo is a shorter list.

import { ask, perform, stop } from "../python/client";
import type { Game, Match, Position } from "../python/protocol";
import { work } from "./files";
import { kept } from "./storage";
import { Task } from "./task";

export const games = new Task<Game[]>();
export const position = new Task<Position>();
export const reply = new Task<{ move: string; said: string }>();
export const match = kept<Match | undefined>("match", undefined, false);

export async function resume(): Promise<void> {
  const known = games.answer.value ?? (await games.follow(ask("games", {})));
  const isKnown = known?.some(({ name }) => name === match.value?.game);
  if (known?.[0] && !isKnown) begin(known[0]);
  else if (known && !position.answer.value) change({});
}

export function begin({ name, setting }: Game): void {
  position.forget();
  change({ game: name, setting, side: 0, opponent: 0, moves: [] });
}

export function change(changes: Partial<Match>): void {
  if (reply.isPending.value) stop();
  reply.forget();
  advance({ ...(match.value as Match), ...changes });
}

export function move(name: string): void {
  if (match.value && !position.isPending.value) change({ moves: [...match.value.moves, name] });
}

async function advance(next: Match): Promise<void> {
  match.value = next;
  const reached = await position.follow(perform("position", { match: next }));
  if (!reached?.isOpponentsTurn) return;
  const answer = await reply.follow(perform("reply", { work: work.value, match: next }));
  if (answer) advance({ ...next, moves: [...next.moves, answer.move] });
}
