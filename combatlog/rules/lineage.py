"""Clans and tribes, each with the other names that it goes by."""

from combatlog_events.sheet import Kind

CLANS: dict[str, tuple[str, ...]] = {
    "Assamite": ("Assamites", "Banu Haqim"),
    "Brujah": (),
    "Followers of Set": ("Follower of Set", "Setite", "Setites"),
    "Gangrel": ("City Gangrel", "Country Gangrel"),
    "Giovanni": (),
    "Lasombra": (),
    "Malkavian": ("Malkavians", "Malk"),
    "Nosferatu": ("Nos",),
    "Ravnos": (),
    "Toreador": (),
    "Tremere": (),
    "Tzimisce": (),
    "Ventrue": (),
    "Caitiff": (),
    "Baali": (),
    "Blood Brothers": ("Blood Brother",),
    "Cappadocian": (),
    "Daughters of Cacophony": ("Daughter of Cacophony",),
    "Gargoyle": ("Gargoyles",),
    "Harbingers of Skulls": ("Harbinger of Skulls",),
    "Kiasyd": (),
    "Nagaraja": (),
    "Pander": ("Panders",),
    "Salubri": (),
    "Samedi": (),
    "Serpents of the Light": ("Serpent of the Light",),
    "True Brujah": (),
}
TRIBES: dict[str, tuple[str, ...]] = {
    "Black Furies": ("Black Fury",),
    "Bone Gnawers": ("Bone Gnawer",),
    "Children of Gaia": ("Child of Gaia",),
    "Fianna": (),
    "Get of Fenris": ("Fenrir",),
    "Glass Walkers": ("Glass Walker", "Glasswalker", "Glasswalkers"),
    "Red Talons": ("Red Talon",),
    "Shadow Lords": ("Shadow Lord",),
    "Silent Striders": ("Silent Strider",),
    "Silver Fangs": ("Silver Fang",),
    "Stargazers": ("Stargazer",),
    "Uktena": (),
    "Wendigo": (),
    "Black Spiral Dancers": ("Black Spiral Dancer", "Black Spiral"),
}
AUSPICES = ("Ragabash", "Theurge", "Philodox", "Galliard", "Ahroun")
RANKS = ("Cub", "Cliath", "Fostern", "Adren", "Athro", "Elder")  # from Rank 0
STANDINGS = (
    *("antitribu", "fledgling", "neonate", "ancilla", "elder"),
    *("Anarch", "Camarilla", "Sabbat"),
)

KIND_WORDS: dict[Kind, tuple[str, ...]] = {
    "mortal": ("human", "kine", "kinfolk"),
    "ghoul": ("revenant",),
    "vampire": ("kindred", "cainite", "vamp"),
    "werewolf": ("garou", "lupine"),
    "creature": (),
}
