// Prints a line of JSON for each shoe that baccarat-engine deals: node baccarat_engine.js COUPS
"use strict";

// The package shuffles with Math.random, so that is replaced by a seeded generator (Lehmer's).
let state = 20260314;
Math.random = () => (state = (state * 48271) % 2147483647) / 2147483647;

const { BaccaratGameEngine } = require("baccarat-engine");

const SPARE_CARD_CHANCE = 0.02; // for a mistake to be planted with
const text = (card) => card.value + card.suit[0];

let left = Number(process.argv[2]);
while (left > 0) {
  const engine = new BaccaratGameEngine();
  const results = engine.resultsEngine;
  engine.shoe.createDecks();
  engine.shoe.shuffle();
  const { burnCard, burnCards } = engine.burnCards();
  const coups = [];
  for (; left > 0 && !engine.isBurnNeeded; left--) {
    const hand = engine.dealGame();
    coups.push({
      cards: { player: hand.playerCards.map(text), banker: hand.bankerCards.map(text) },
      totals: {
        player: results.calculateHandValue(hand.playerCards),
        banker: results.calculateHandValue(hand.bankerCards),
      },
      spare: Math.random() < SPARE_CARD_CHANCE ? text(engine.shoe.draw()) : null,
      ...results.calculateGameResult(hand),
    });
  }
  console.log(JSON.stringify({ burnt: [burnCard, ...burnCards].map(text), coups }));
}
