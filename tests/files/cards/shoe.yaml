name: Shoe
game: baccarat
row_is: throw
columns:
  date: Date
  time: Time
  table: Table
  shoe: Shoe No
  throw: Game No
  player_cards: [P1, P2, P3]
  banker_cards: [B1, B2, B3]
  winner: Result
  staff: Dealer
