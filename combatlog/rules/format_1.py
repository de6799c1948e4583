"""Rules stored in format 1, which left to the engine some things that the tables now say."""

from combatlog.rules.keys import Tree, merged

_UNSAID = {
    "dead": ["gone", "no-spending", "no-reflexes", "senseless", "no-bleeding"],
    "torpor": ["no-spending", "senseless", "no-bleeding"],
    "staked": ["no-spending"],
    "incapacitated": ["senseless"],
    "fled": ["gone", "no-spending"],
    "surprised": ["unready"],
    "burning": ["must-dig"],
}


def brought_up_to_date(tree: Tree) -> Tree:
    """The same rules, as they are written today."""
    try:
        had = {name: list(tree["conditions"][name].get("effects", [])) for name in _UNSAID}
    except (LookupError, TypeError, AttributeError):
        return tree  # it is damaged, which checking it will say
    if any(flag in had[name] for name, flags in _UNSAID.items() for flag in flags):
        return tree
    rows = {name: {"effects": had[name] + flags} for name, flags in _UNSAID.items()}
    return merged(tree, {"conditions": rows})


def corrected_since(tree: Tree) -> tuple[str, ...]:
    """The settings that have had another value in some shipped ruleset since these were stored."""
    return () if "power" in tree else ("damage.wound_penalty",)
