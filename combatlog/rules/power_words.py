"""A power's row in plain words, for `rules show` and for the manual."""

from typing import NamedTuple

from combatlog_events.powers import Power


class Described(NamedTuple):
    rating: str
    price: str
    roll: str
    effects: str


def described(power: Power) -> Described:
    """† follows whatever no published source confirms."""

    def part(field: str, template: str = "{}") -> list[str]:
        value, mark = getattr(power, field), "†" * (field in power.estimated)
        values = value if isinstance(value, tuple) else [value] * bool(value)
        return [template.format(each) + mark for each in values]

    school = power.path or power.discipline
    rating = f"{school or 'Gift, rank'} {power.level}" if power.level else power.innate
    price = [
        *part("cost"),
        *(part("time") if power.time != "action" else ()),
        *part("ready_in", "takes {} turns"),
        *part("once_a_turn", "once a turn"),
        *part("needs", "needs {}"),
    ]
    roll = [
        " ".join([*part("roll"), *part("difficulty", "at {}")]),
        *part("goal", "adding up to {}"),
        *part("automatic", "no roll if {}"),
        *part("resist", "resisted by {}"),
        *part("spares", "fails if {}"),
    ]
    effects = [
        *(part("reaches", "reaches {} of those named") if power.reaches != "1" else ()),
        *part("effects"),
        *part("escape", "its victim ends it for {}"),
    ]
    return Described(rating, *("; ".join(filter(None, each)) for each in (price, roll, effects)))
