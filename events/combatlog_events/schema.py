"""The tables, triggers and views of a chronicle."""

from sqlite_utils import Database

APPLICATION_ID = 0x436D4C67  # "CmLg"
FORMAT = 3

REMARKS = "type IN ('revised', 'disputed', 'settled')"

_REFUSE = "BEGIN SELECT RAISE(ABORT, 'a chronicle is append-only'); END"

TRIGGERS = {
    "events_no_update": f"BEFORE UPDATE ON events {_REFUSE}",
    "events_no_delete": f"BEFORE DELETE ON events {_REFUSE}",
    # REPLACE slips past the two above, so an insert must bring the next sequence number.
    "events_in_order": f"""BEFORE INSERT ON events
        WHEN NEW.sequence != 1 + coalesce(
            (SELECT max(sequence) FROM events WHERE fight = NEW.fight), 0
        ) OR EXISTS (SELECT 1 FROM events WHERE rowid = NEW.rowid) {_REFUSE}""",
}


def _field(path: str, default: str = "") -> str:
    value = f"json_extract(payload, '$.{path}')"
    return f"coalesce({value}, {default})" if default else value


_TURN = f"CAST({_field('action')} AS INTEGER)"

VIEWS = {
    "latest": """
        SELECT events.* FROM events
        WHERE sequence > coalesce((
            SELECT max(sequence) FROM events AS marks
            WHERE marks.fight = events.fight AND marks.type = 'revised'
        ), 0)""",
    "fights": f"""
        SELECT fight, {_field("title")} AS title, {_field("rules")} AS rules,
            {_field("session")} AS session, {_field("date")} AS date,
            1 + (SELECT count(*) FROM events
                WHERE events.fight = latest.fight AND type = 'revised') AS revision,
            (SELECT coalesce(max({_TURN}), 0) FROM latest AS ends
                WHERE ends.fight = latest.fight AND type = 'turn_ended') AS turns,
            max(sequence) AS opened_at
        FROM latest WHERE type = 'fight_opened' GROUP BY fight""",
    "rolls": f"""
        SELECT fight, sequence, {_TURN} AS turn, {_field("id")} AS id,
            {_field("actor")} AS actor, {_field("purpose")} AS purpose,
            {_field("pool")} AS pool, {_field("difficulty")} AS difficulty,
            {_field("dice")} AS dice, {_field("successes")} AS successes,
            {_field("botch")} AS botch, {_field("source")} AS source, {_field("filled")} AS filled
        FROM latest WHERE type = 'rolled'""",
    "wounds": f"""
        SELECT fight, sequence, {_TURN} AS turn, {_field("action")} AS action,
            {_field("who")} AS character, {_field("by")} AS attacker,
            {_field("levels")} AS levels, {_field("harm")} AS harm,
            {_field("health.level", "'unhurt'")} AS level,
            {_field("health.penalty", "0")} AS penalty
        FROM latest WHERE type = 'wounded'""",
    "findings": f"""
        SELECT fight, sequence, {_TURN} AS turn, {_field("kind")} AS kind,
            {_field("actor")} AS actor, {_field("roll")} AS roll, {_field("message")} AS message
        FROM latest WHERE type = 'finding'""",
}


def create(db: Database) -> None:
    columns = {
        "fight": str,
        "sequence": int,
        "type": str,
        "version": int,
        "payload": str,
        "hash": str,
    }
    db.create_table("events", columns, pk=("fight", "sequence"), not_null=columns, strict=True)
    # Partial, so that finding the latest revision is quick and appending stays so.
    db.execute("CREATE INDEX revisions ON events (fight, sequence) WHERE type = 'revised'")
    db.execute(f"CREATE INDEX remarks ON events (fight, sequence) WHERE {REMARKS}")
    for name, trigger in TRIGGERS.items():
        db.execute(f"CREATE TRIGGER {name} {trigger}")
    for name, query in VIEWS.items():
        db.create_view(name, query)
    db.execute(f"PRAGMA application_id = {APPLICATION_ID}")
    mark(db)


def mark(db: Database) -> None:
    """Put the format on the file, so that an earlier release refuses it and misreads nothing."""
    db.execute(f"PRAGMA user_version = {FORMAT}")
