"""A session round by round, as the replay saw it. Pages draw this, and have no rules of their own."""

from collections.abc import Container, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction

from games.findings import ENGINE_VERSION
from games.game import Game
from games.game.deal import Deal
from games.log.events import Event, Session
from games.log.vocabulary import player_key
from games.money import Cents, format_decimal, format_money
from games.replay import Replay
from games.rulebooks.model import Rulebook
from games.table import dues
from games.table.claims import Claim, Rows
from games.table.layout import Wager
from games.table.outcomes import Fate
from games.table.sentences import stack_working
from games.table.settlement import Settlement

STACKS = {"pay": "One stack", "take": "One sweep", "net": "Netted payment"}
_PAST_TENSES = {Fate.WINS: "won", Fate.LOSES: "lost", Fate.STANDS_OFF: "stood off"}


@dataclass(frozen=True, slots=True)
class Chips:
    """A wager on the layout."""

    player: str
    wager: str
    number: int | None
    stake: Cents | None  # None where it could not be read
    button: str | None
    label: str


@dataclass(frozen=True, slots=True)
class Scene:
    state: str
    numbers: dict[str, int]  # those that are marked on the table, by name
    chips: list[Chips]
    late: Sequence[Chips] = ()  # put down once the result was known, and paid for it. Only round chips show them.
    deal: Deal | None = None

    def of_players(self, names: Mapping[str, str]) -> "Scene":
        """With these players' chips alone, each player under the name that is given for them."""

        def theirs(lying: Sequence[Chips]) -> list[Chips]:
            return [replace(chips, player=names[chips.player]) for chips in lying if chips.player in names]

        deal = self.deal.of_players(names) if self.deal else None
        return replace(self, chips=theirs(self.chips), late=theirs(self.late), deal=deal)

    def unjudged(self) -> "Scene":
        return replace(self, deal=self.deal.unjudged() if self.deal else None)

    def with_next_card(self, player: str, hand: str) -> "Scene":
        """With a place for the next card, in a player's hand or, for a blank player, in one of the table's own."""
        return replace(self, deal=(self.deal or Deal()).with_next_card(player, hand))


@dataclass(frozen=True, slots=True)
class Settled:
    """What one wager, or one stack, was due and got. ``None`` is not known."""

    player: str
    label: str
    stake: Cents | None
    result: str
    due: Cents | None
    net: Cents | None
    working: str = ""  # the arithmetic of what was due
    in_stack: bool = False  # its money is on the stack's line
    reason: str = ""  # how the cards decided it


@dataclass(slots=True)
class Step:
    """A round and the rows up to the next. Step 0 is the rows before the first round."""

    index: int
    throw: Event | None  # the row that starts it
    roll: int  # rounds so far that were not void, this one included
    state: str  # as the betting closed
    rows: list[Event] = field(default_factory=list)
    deal: Deal | None = None  # only for the steps that were asked for, in detail or with their cards
    # Only for the steps that were asked for in detail:
    before: Scene | None = None  # as the betting closed
    after: Scene | None = None  # once its rows had ended
    settled: list[Settled] = field(default_factory=list)
    own_bets: set[int] = field(default_factory=set)  # the lines of bets among its rows that it decided itself


def step_starts(game: Game, session: Session) -> list[Event]:
    """The row on which each step starts."""
    return [session.events[0], *(event for event in session.events if _starts_step(game, event))]


def trace(
    game: Game,
    session: Session,
    rulebook: Rulebook,
    detailed: Container[int] = (),
    engine: str = ENGINE_VERSION,
    with_cards: Container[int] = (),
) -> Iterator[Step]:
    replay = Replay.for_session(game, session, rulebook, engine)
    step = Step(0, None, 0, replay.play.state)
    settlements = [replay.settlement]
    for event in session.events:
        if _starts_step(game, event):
            replay.end_round(whole=True, next_round=event)
            step.roll = replay.table.ledger.rounds  # its own rows may have made it void
            if step.index in detailed or step.index in with_cards:
                step.deal = _deal_of(replay)
            if step.index in detailed:
                _add_detail(step, settlements, replay)
            yield step
            step = _step_after(step, event, replay, detailed)
            settlements = []
        step.rows.append(event)
        replay.feed(event)
        if replay.settlement not in settlements:  # a gap or a close begins another
            settlements.append(replay.settlement)
    replay.end_round(whole=False)
    step.roll = replay.table.ledger.rounds
    if step.index in detailed or step.index in with_cards:
        step.deal = _deal_of(replay)
    if step.index in detailed:
        _add_detail(step, settlements, replay)
    yield step


def scene_of(replay: Replay) -> Scene:
    return replace(_without_cards(replay), deal=_deal_of(replay))


def _deal_of(replay: Replay) -> Deal | None:
    read_deal = replay.game.cloth.deal
    return read_deal(replay.play) if read_deal else None


def _without_cards(replay: Replay) -> Scene:
    return Scene(replay.play.state, replay.play.numbers, [_chips(wager) for wager in replay.table.layout])


def _starts_step(game: Game, row: Event) -> bool:
    return row.kind in game.vocabulary.starts_round or row.kind in game.vocabulary.voids_round


def _step_after(last: Step, row: Event, replay: Replay, detailed: Container[int]) -> Step:
    is_void = row.kind in replay.game.vocabulary.voids_round
    rounds = last.roll if is_void else last.roll + 1
    step = Step(last.index + 1, row, rounds, replay.play.state)
    if last.index in detailed or step.index in detailed:
        step.before = last.after or _without_cards(replay)
    return step


def _add_detail(step: Step, settlements: list[Settlement], replay: Replay) -> None:
    step.after = _without_cards(replay)
    late = list(_late_chips(replay))
    if step.before and late and replay.game.cloth.plan(replay.table.book).has_round_chips:
        step.before = replace(step.before, late=late)
    if step.before and step.deal:
        placed = list(_placed_during(step.before, settlements))
        step.before = replace(step.before, chips=[*step.before.chips, *placed], deal=step.deal)
        wagers = {(player_key(chips.player), chips.wager) for chips in placed}
        bets = (row for row in step.rows if row.kind == "bet")
        step.own_bets = {row.line for row in bets if (player_key(row.player or ""), row.wager) in wagers}
    for settlement in settlements:
        step.settled += _wagers_settled(settlement, replay, step.deal)
        step.settled += _wagers_spared(settlement)
        step.settled += _stacks(settlement, replay)
        step.settled += _strays(settlement)


def _chips(wager: Wager) -> Chips:
    stake = None if wager.unread else wager.stake
    return Chips(wager.player, wager.terms.name, wager.number, stake, _button_on(wager), wager.label)


def _placed_during(before: Scene, settlements: list[Settlement]) -> Iterator[Chips]:
    """Wagers that went down among the cards, and that the same round decided."""
    lying = {(chips.player, chips.wager, chips.number) for chips in before.chips}
    for settlement in settlements:
        for place, claim in settlement.claims.items():
            if claim.fate and place not in lying:
                yield replace(_chips(claim.wager), stake=None if claim.blind else claim.stake)


def _late_chips(replay: Replay) -> Iterator[Chips]:
    for act in replay.betting.acts:
        if act.after_result:
            yield replace(_chips(act.wager), stake=act.row.amount, button="late")


def _button_on(wager: Wager) -> str | None:
    if wager.call:
        return wager.call
    if wager.terms.marker != "none":
        return wager.terms.marker
    converted = None if wager.unread else wager.terms.converted(wager.number, wager.stake)
    if converted and converted.marker != "none":
        return converted.marker
    return None


def _rows_settling(claim: Claim, settlement: Settlement) -> Rows:
    for claims, rows in reversed(settlement.stacks.values()):
        if claim in claims:
            return rows
    return claim


def _wagers_settled(settlement: Settlement, replay: Replay, deal: Deal | None) -> Iterator[Settled]:
    for (player, name, number), claim in settlement.claims.items():
        rows = _rows_settling(claim, settlement)
        due = due_on(claim, replay, rows)
        label = replay.game.vocabulary.label(name, number)
        stake = None if claim.wager.unread and claim.blind else claim.stake
        is_alone = _is_alone_in_stack(claim, settlement, replay)
        in_stack = claim.in_stack and not is_alone
        net = None if claim.in_stack else _net(claim)
        if is_alone:
            net = _net_of_only_wager(claim, rows)
        working = "" if due is None else _working(claim, rows, replay)
        reason = ""
        if deal:
            working = working and deal.workings.get((player, name), working)
            reason = _reason(claim, deal, replay.game)
        yield Settled(player, label, stake, _result(claim), due, net, working, in_stack, reason)


def _is_alone_in_stack(claim: Claim, settlement: Settlement, replay: Replay) -> bool:
    """Whether a row that names no wager settles just this one, and so is shown as its own."""
    if not (claim.in_stack and claim.last is None and replay.game.cloth.rounds_stand_alone):
        return False
    stacked_with = [len(claims) for claims, _ in settlement.stacks.values() if claim in claims]
    return stacked_with == [1]


def _net_of_only_wager(claim: Claim, rows: Rows) -> Cents | None:
    """A blank sweep took its stake, even where nobody can tell whether it had lost."""
    if rows.stake_taken and not (rows.taken or rows.unread or claim.blind):
        return rows.paid - claim.in_play
    return _net(rows)


def _reason(claim: Claim, deal: Deal, game: Game) -> str:
    outcome = claim.outcome
    if outcome is None:
        return ""
    if outcome.fate is Fate.UNKNOWN:
        return game.wording.reasons.get(outcome.why, "")
    if claim.wager.terms.name in deal.reasons:
        return deal.reasons[claim.wager.terms.name]
    verb = _PAST_TENSES.get(outcome.fate)
    return f"It {verb} {outcome.why}." if verb and outcome.why else ""


def _wagers_spared(settlement: Settlement) -> Iterator[Settled]:
    for wager, claim in settlement.spared.items():
        stake = None if claim.blind else claim.stake
        result = claim.fate.value if claim.fate else ""
        yield Settled(wager.player, wager.label, stake, result, 0, None)


def _stacks(settlement: Settlement, replay: Replay) -> Iterator[Settled]:
    for (player, kind), (claims, rows) in settlement.stacks.items():
        if claims and _is_alone_in_stack(claims[0], settlement, replay):
            continue
        owed = [due_on(claim, replay, _rows_settling(claim, settlement)) for claim in claims]
        known = [due for due in owed if due is not None]
        all_known = len(known) == len(claims)
        due = sum(known) if all_known else None
        net = None if rows.stake_taken and not all_known else _net(rows)
        yield Settled(player, STACKS[kind], None, "", due, net, stack_working(replay.table, claims))


def _strays(settlement: Settlement) -> Iterator[Settled]:
    for (player, name, number), rows in settlement.strays.items():
        label = settlement.table.vocabulary.label(name, number)
        yield Settled(player, label, None, "not on the record", None, _net(rows))


def due_on(claim: Claim, replay: Replay, rows: Rows | None = None) -> Cents | None:
    """What the dealer hands over, or takes. ``rows`` are those that settle it, where they are not its own."""
    if claim.fate is Fate.UNKNOWN or (claim.blind and claim.decided):
        return None
    return dues.due(replay.table, claim, rows or claim)


def _result(claim: Claim) -> str:
    result = claim.fate.value if claim.fate else "not decided"
    if claim.kept_up:
        return f"{result}, and is kept up"
    if claim.stand_in and claim.left_up:
        return f"{result}, off and on"
    return f"{result}; the player's differences cancel" if claim.cancelled else result


def _net(rows: Rows) -> Cents | None:
    unknown_stake = rows.stake_taken and not rows.taken
    return None if rows.last is None or rows.unread or unknown_stake else rows.net


def _working(claim: Claim, rows: Rows, replay: Replay) -> str:
    outcome = claim.outcome
    if outcome is None or outcome.fate is not Fate.WINS:
        return ""
    table = replay.table
    if claim.losing_chips and not claim.withheld:
        return stack_working(table, [claim])
    exact = claim.in_play * outcome.ratio
    won = outcome.right_amounts(claim.in_play, table.rounding)[0]
    working = f"{format_money(claim.in_play)} \u00d7 {outcome.ratio.numerator}"
    if outcome.ratio.denominator > 1:
        working += f" \u00f7 {outcome.ratio.denominator}"
    working += f" = {_exactly(exact)}"
    if exact != won:
        working += f", rounded to {format_money(won)}"
    if claim.withheld:
        working += f", held to {format_money(won - claim.withheld)}"
    commission = dues.deducted(table, claim, rows)
    if commission:
        working += f", less {format_money(commission)} commission = {format_money(dues.due(table, claim, rows))}"
    return working


def _exactly(cents: Fraction) -> str:
    if cents.denominator == 1:
        return format_money(cents.numerator)
    return format_decimal(Fraction(int(cents * 10), 1000)) + "\u2026"
