name: Hands
game: blackjack
row_is: wager
paid_is: returned
every_throw: yes
columns:
  time: Time
  table: Table
  shoe: Shoe
  throw: Round
  player: Box
  hand_cards: Cards
  dealer_cards: Dealer cards
  play: Actions
  stake: Bet
  paid: Returned
  insurance_stake: Insurance
  insurance_paid: Insurance returned
