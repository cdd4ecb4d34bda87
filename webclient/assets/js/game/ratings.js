import { call } from "../common/site.js";

/** @import { Mark } from "../common/protocol.js" */
/** @import { GameView } from "./view.js" */

/**
 * @typedef {{rating: number, provisional: boolean}} Rating
 * @typedef {Record<Mark, {before: Rating, after?: Rating} | null>} Ratings
 */

const RETRY_MS = 3000;

/**
 * Fetches a rated game's ratings, as its status and sides are now. It tries until that works, or they change.
 * @param {GameView} view
 * @param {() => void} changed
 */
export async function loadRatings(view, changed) {
  const { game, rated, status, swapped } = view.state;
  const unchanged = () => view.state.status === status && view.state.swapped === swapped;
  while (rated && unchanged() && !view.gone) {
    const ratings = await call("GET", `v1/games/${game}/ratings`).catch(() => undefined);
    if (ratings && unchanged()) {
      view.ratings = ratings;
      changed();
      return;
    }
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
  }
}

/**
 * @param {GameView} view
 * @param {Mark} mark
 * @returns {{now: string, change: string}} A side's rating and how the game changed it. Either may be empty.
 */
export function describeRating({ ratings, state }, mark) {
  const side = state.rated && ratings?.[mark];
  if (!side) return { now: "", change: "" };
  const { rating, provisional } = side.after ?? side.before;
  const gain = rating - side.before.rating;
  return { now: provisional ? `${rating}?` : String(rating), change: side.after ? `${gain < 0 ? "−" : "+"}${Math.abs(gain)}` : "" };
}
