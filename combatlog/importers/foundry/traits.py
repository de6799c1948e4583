"""The WoD20 system's keys for traits, as a script names them."""

import re
import unicodedata

from combatlog.importers.names import plain, shortened
from combatlog.rules.traits import KNOWN


def _squashed(name: str) -> str:
    """Without spaces, punctuation or accents."""
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFD", name)).casefold()


# A Discipline is an item whose name was typed, often in German, Spanish, French, Italian,
# Portuguese or Ukrainian; and cards name traits in the table's language.
_TRANSLATED = {
    "Animalism": "Tierhaftigkeit Animalismo Animalisme Animalità Анімалізм",
    "Auspex": "Auspícios Ауспекс",
    "Celerity": "Geschwindigkeit Celeridad Célérité Velocità Rapidez Celeridade Стрімкість",
    "Chimerstry": "Schimären Quimerismo Chimérie Chimerismo",
    "Dementation": "Irrsinn Dementación Aliénation Demenza Demência",
    "Dominate": "Beherrschung Dominación Domination Dominazione Dominação Домінування",
    "Fortitude": "Seelenstärke Fortaleza Force-d'âme Robustezza Стійкість",
    "Necromancy": "Nekromantie Nigromancia Nécromancie Necromanzia Negromanzia Necromancia",
    "Obfuscate": "Verdunkelung Ofuscación Occultation Dissimulation Oscurazione Ofuscação",
    "Obtenebration": "Schattenspiele Obtenebración Ottenebramento Tenebrosidade",
    "Potence": "Stärke Potencia Puissance Potenza Могутність",
    "Presence": "Präsenz Presencia Ascendente Presença Присутність",
    "Protean": "Gestaltwandel Protéisme Proteide Metamorfose",
    "Quietus": "Extinción",
    "Thaumaturgy": "Thaumaturgie Taumaturgia Тауматургія",
    "Vicissitude": "Fleischformen Vicisitud Vicissitudine",
    "Strength": "Körperkraft Fuerza Force Forza Força Сила",
    "Dexterity": "Geschick Geschicklichkeit Destreza Dextérité Destrezza Спритність",
    "Athletics": "Sportlichkeit Atletismo Athlétisme Atletica Esportes Атлетика",
    "Brawl": "Handgemenge Pelea Bagarre Rissa Briga Бійка",
    "Dodge": "Ausweichen Esquivar Esquive Schivare Esquiva",
    "Melee": "Nahkampf Armas-Cuerpo-a-Cuerpo Pelea-con-Armas Mischia Armas-Brancas",
    "Firearms": "Schusswaffen Armas-de-Fuego Armes-à-feu Armi-da-Fuoco Armas-de-Fogo",
}
_BY_KEY = (
    {_squashed(word): name for name, words in _TRANSLATED.items() for word in words.split()}
    | {_squashed(name): name for name in KNOWN}
    | {"craft": "Crafts"}
)


def trait_named(key: str) -> str:
    """`animalken` and `wod.abilities.animalken` are both Animal Ken."""
    word = plain(key.rpartition(".")[2] if key.startswith("wod.") else key)
    return _BY_KEY.get(_squashed(word)) or shortened(plain(word.title()))
