"""Some of each thing that a release stores. None of it waits on the clock, so it reads the same on any later day."""

from games.registry import GAMES
from tests.logs import FILES, simulated
from tests.servers import eventually

DAY = "2026-03-14"
REASON = {"reason": "Sample"}
CONFIRMED = {"outcome": "confirmed", **REASON}
PAPER = ("letter.txt", b"Sample data")

CUSTODY_LOG = b"""time,set,event,staff,witness,kind,table
2026-02-01 09:00,SAMPLE-1,receive,S-01,S-02,dice,
2026-02-02 11:30,SAMPLE-1,issue,S-01,F-11,,
2026-02-02 12:00,SAMPLE-1,in_play,F-11,,,CR-1
2026-02-03 13:30,SAMPLE-1,withdraw,F-11,,,CR-1
2026-02-03 14:00,SAMPLE-1,collect,S-02,,,
2026-02-03 17:00,SAMPLE-1,cancel,S-02,S-01,,
"""

JURISDICTION = """name: sample-state
title: Sample State
disputes: {answer_patron: 10 business days}
calendar: {holidays: [2026-12-25]}
"""


def fill(api, second):
    """Both are compliance officers."""
    send_play(api)
    review(api, second)
    approve_rules(api, second)
    study(api)
    underpaid = settle_a_dispute(api)
    keep_custody(api)
    sent(api, "quotas/", json={"per": "table", "every": "month", "audits": 1, "least_minutes": 5})
    for wanted in ({"first_day": DAY}, {"findings": [underpaid]}, {"incident": 1}):
        report = sent(api, "reports/", json=wanted)
        api.once(f"reports/{report['id']}/", "issued")


def sent(api, path, **options):
    reply = api.post(path, **options)
    assert reply.ok, f"{path}: {reply.text}"
    return reply.json()


def send_play(api):
    sent(api, "profiles/", json={"source": "name: Sample\nrow_is: throw\ncolumns: {total: Sum}"})
    sent(api, "logs/", files={"file": b"Sum\n4\n7\n"}, data={"profile": "Sample"})
    refused = api.post("logs/", files={"file": (FILES / "three-mistakes.csv").read_bytes()})
    assert refused.status_code == 400
    loaded, _ = simulated(rolls=90, players=2, first_table=2, mistakes=3, weights=(1, 1, 1, 1, 1, 5))
    logs = [(FILES / "clean.csv").read_bytes(), loaded]
    for game in GAMES.values():
        log, _ = simulated(game.rules.default_rulebook, rolls=15, players=3, first_table=3, mistakes=2)
        logs.append(log)
    for log in logs:
        (session,) = sent(api, "logs/", files={"file": log})["sessions"]
        api.once(f"sessions/{session}/", "checked")
    sent(api, "feeds/", json={"table": "ET-1"})
    sent(api, "feeds/1/batches/", json={"sequence": 1, "events": [{"event": "roll", "total": 4}]})


def review(api, second):
    findings = [finding["id"] for finding in api.every("findings/?session=2")]
    sent(api, f"findings/{findings[0]}/comment/", files={"file": PAPER})
    sent(api, "findings/decide/", json={"findings": findings, **CONFIRMED})
    sent(api, "sessions/2/complete/")
    sent(second, "sessions/2/sign-off/")


def approve_rules(api, second):
    papers = {"reference": "SAMPLE-1", **REASON}
    source = "name: sample-house\nextends: craps-division\nwagers: {field: {pays: {12: 3 to 1}}}\n"
    house = {"rulebook": "sample-house", "extends": "craps-division", "source": source}
    drafts = (
        ("rulebook-versions", house, {"in_force_from": "2026-04-01T00:00"}),
        ("jurisdiction-versions", {"source": JURISDICTION}, {}),
    )
    for kind, draft, start in drafts:
        version = sent(api, f"{kind}/", json=draft)["id"]
        sent(api, f"{kind}/{version}/submit/", data=papers | start, files={"document": PAPER})
        sent(second, f"{kind}/{version}/approve/")


def study(api):
    sent(api, "studies/", json={"first_day": DAY, "last_day": DAY})
    eventually(lambda: api.every("pattern-alerts/"))
    sent(api, "pattern-alerts/1/decide/", json=CONFIRMED)


def settle_a_dispute(api):
    """Gives the finding that it is about."""
    finding = api.every("findings/?code=underpaid")[0]
    short = finding["effect"].removeprefix("-")
    claim = {"kind": "dispute", "summary": "Sample data", "amount": short, "finding": finding["id"]}
    sent(api, "incidents/", json=claim)
    sent(api, "incidents/1/comment/", files={"file": PAPER})
    sent(api, "incidents/1/meet/", json={"duty": "keep_video"})
    sent(api, "incidents/1/decide/", json={"result": "upheld", "found": "Sample data", "awarded": short})
    sent(api, "incidents/1/payments/", json={"kind": "player_paid", "amount": short})
    letter = api.get("incidents/1/suggested-letter/").json()
    sent(api, "incidents/1/letters/", json=letter | {"to": "Sample patron"})
    return finding["id"]


def keep_custody(api):
    sent(api, "custody/files/", files={"file": CUSTODY_LOG})
    api.once("custody/files/1/", "checked")
    sent(api, "custody/entries/1/correct/", json={"witness": "S-03", **REASON})
    sent(api, "custody/breaches/1/decide/", json=CONFIRMED)
