"""Three fights, in which Rook dies of his wounds. The characters and players are made up.

`golden/format-1-nights.db` is these, as the first release recorded them.
"""

SCRIPTS = {
    "docks.fight": """
        fight Docks
        session Night 1
        rules v20
        weapon hook: melee, damage 2
        character Rook: mortal, side crew, player Sam, Strength 3, Brawl 3
        character Vesna: vampire, side crew, player Priya, Strength 2
        character Thug: mortal, side gang
        turn
        Vesna spends 1 blood on Strength
        Vesna has Brawl 2
        Rook takes 3 lethal
        Thug takes 9 lethal
        Vesna rolls Wits; roll 7 7
    """,
    "cellar.fight": """
        fight Cellar
        session Night 2
        rules v20
        continues docks
        turn
        Rook takes 2 lethal
        Vesna rolls Wits; roll 7 3
    """,
    "attic.fight": """
        fight Attic
        session Night 3
        rules v20
        character Rook from cellar
        character Vesna from cellar: blood 7
        turn
        Rook takes 3 lethal
        Vesna rolls Wits; roll 8 3
    """,
}


def write(combatlog):
    return [combatlog.write(name, text) for name, text in SCRIPTS.items()]
