// Prints a line of JSON for each round that engine-blackjack deals: node blackjack_engine.js ROUNDS stands|hits
"use strict";

// The package shuffles with Math.random, so that is replaced by a seeded generator (Lehmer's).
let seed = 20260314;
Math.random = () => (seed = (seed * 48271) % 2147483647) / 2147483647;

const { Game, actions, presets } = require("engine-blackjack");

const rules = presets.getRules({ decks: 6, standOnSoft17: process.argv[3] === "stands" });
const text = (card) => card.text + card.suite[0];

// A loose player, so that every play is made often.
function choose(hand, position) {
  const open = hand.availableActions;
  const total = hand.playerValue.hi;
  if (open.insurance) return actions.insurance({ bet: Math.random() < 0.6 ? 1 : 0 });
  if (open.split && Math.random() < 0.9) return actions.split();
  if (open.double && Math.random() < (total >= 9 && total <= 11 ? 0.8 : 0.05)) return actions.double({ position });
  if (open.surrender && total >= 14 && total <= 16 && Math.random() < 0.15) return actions.surrender();
  return total < 12 + 7 * Math.random() ? actions.hit({ position }) : actions.stand({ position });
}

for (let left = Number(process.argv[2]); left > 0; left--) {
  const game = new Game(undefined, rules);
  const bet = 5 + Math.floor(96 * Math.random());
  let state = game.dispatch(actions.deal({ bet }));
  const opening = state.handInfo.right.cards.map(text);
  while (state.stage !== "done") {
    const position = state.stage.replace("player-turn-", "");
    state = game.dispatch(choose(state.handInfo[position], position));
    if (state.history.at(-1).type === "INVALID") throw new Error(JSON.stringify(state.history));
  }
  // After a split the first card is in the left hand.
  const sides = [[state.handInfo.left, state.wonOnLeft], [state.handInfo.right, state.wonOnRight]];
  const hands = sides.filter(([hand]) => hand.cards).map(([hand, back]) => ({
    cards: hand.cards.map(text),
    stake: hand.bet,
    back,
    surrendered: hand.playerHasSurrendered,
    total: hand.playerValue.hi,
  }));
  const dealer = { cards: state.dealerCards.map(text), total: state.dealerValue.hi, blackjack: state.dealerHasBlackjack };
  const insurance = state.sideBetsInfo.insurance;
  console.log(JSON.stringify({ bet, opening, hands, dealer, insurance, spare: text(state.deck.at(-1)) }));
}
