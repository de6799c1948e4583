"""Cards in each of WoD20's languages, with the labels of version 6.0.11, misspellings and all."""

import pytest
from attrs import evolve

from combatlog.importers.foundry import cards
from combatlog.importers.record import OtherRoll, Pool

LANGUAGES = ("en", "de", "es", "fr", "it", "pt-BR", "uk")
# One label for each language, in that order. An empty one is left in English by the system.
LABELS = {
    "attack": "Attack|Angriff|Ataque|Attaque|Attacco|Ataque|Атака",
    "damage": "Damage|Schaden|Daño|Dégâts|Danni|Dano|Шкода",
    "soak": "Rolling soak|Würfel Absorbation|Tirada de absorción|Jeter les dés d'absorption"
    "|Tiro per assorbire|Rolando absorção|Кидання поглинання",
    "initiative": "Rolling initiative|Würfel Initative|Tirada de Iniciativa|Jeter l'initiative"
    "|Tiro di iniziativa|Rolando iniciativa|Кидання ініціативи",
    "difficulty": "Difficulty|Schwierigkeit|Dificultad|Difficulté|Difficoltà|Dificuldade|",
    "modifier": "Attack difficulty modifier||||||Модифікатор складності атаки",
    "successes": "Successes|Erfolge|Éxitos|Succès|Successi|✅ Sucessos|Успіхи",
    "fail": "Fail|Misserfolg|Fallo|Échec|Fallimento|Falha! 🔥|Невдача",
    "botch": "Botch|Patzer|Fracaso|Botch|Fallimento Critico|Falha Crítica! 💥|Провал",
    "no_botch": "No botch possible on this roll||||||Провал неможливий на цьому кидку",
    "willpower": "Using Willpower|nutze Willenskraft|Usando Fuerza de Voluntad||"
    "|Usando Força de Vontade|Використання Сили Волі",
    "dice": "Bonus dices||||||Бонусні кубики",
    "adds_2": "The roll add 2 automatic successes|Der Wurf addiert 2 automatische Erfolge"
    "|La tirada añade 2 éxitos automáticos|Le jet ajoute 2 succès automatiques"
    "|Il tiro aggiunge 2 successi automatici|A rolagem adiciona 2 sucessos automáticos"
    "|Кидок додає 2 автоматичних успіхів",
    "specialty": "Is using speciality|Verwendet Spezialität|Usando especialidad"
    "|Utilise une spécialité|Usa specializzazione|Está usando especialidade"
    "|Використовується спеціалізація",
    "favored": "Is a favored roll|Ist ein bevorzugter Wurf|Tirada predilecta||"
    "|É uma rolagem favorável|Є переважним кидком",
    "frenzy": "Frenzy|Raserei|Frenesí|Frénésie|Frenesia|Frenesi|",
    "no_pain": "Ignore pain|Schmerz Ignorieren|Ignorar dolor|Ignorer la douleur|Ignora Ferite"
    "|Ignorar a Dor|",
    "stunned": "Stunned|Betäubt|Aturdido|Sonné|Stordito|Atordoado|",
}


@pytest.fixture(params=LANGUAGES)
def labels(request):
    rows = {key: dict(zip(LANGUAGES, row.split("|"), strict=True)) for key, row in LABELS.items()}
    return {key: row[request.param] or row["en"] for key, row in rows.items()}


def case(*remarks, title="Axe ({attack})", above=(), faces=(8, 1, 9), reported=1, **expected):
    lines = [title, "Wits (3)", *above, "{difficulty}: 7", *remarks, f"{{successes}}: {reported}"]
    pool = Pool(faces=faces, size=3, difficulty=7, reported=reported, **expected)
    return pytest.param(lines, pool, id=" ".join([title, *above, *remarks, str(faces)]))


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        case(),
        case(faces=()),
        case(above=["{modifier}: -1"]),
        case("{no_botch}", title="Axe ({damage})", reported=2, scored_as="damage"),
        case("{no_botch}", title="{soak}", reported=2, scored_as="soak"),
        case(title="Absorb the Mind"),
        case("{willpower}", "{adds_2}", reported=3, willpower=True, automatic=1),
        case("{willpower} (+3 {dice})", "{no_botch}", faces=(8, 1, 2, 3, 4, 5), willpower=True),
        case("{adds_2}", reported=3, automatic=2),
        case("{fail}", faces=(2, 3, 4), reported=0),
        case("{botch}", faces=(1, 3, 4), reported=0, botch=True),
        case("{no_botch}", "{fail}", faces=(1, 3, 4), reported=0),
        case("{no_botch}", faces=(), reported=0),
        case("{specialty}", "{botch}", faces=(1, 3, 4), reported=0, botch=True, specialty=True),
        case("{specialty}", faces=(8, 1, 4), reported=0, specialty=True),
        *(case(remark) for remark in ("{favored}", "{frenzy}", "{no_pain}", "{stunned}")),
        *(
            case(name, specialty=True)
            for name in (
                "Armes automatiques",
                "Voluntad de hierro",
                "Critical hits",
                "Schmerzgriff",
            )
        ),
    ],
)
def test_a_card_reads_the_same_in_every_language(labels, lines, expected):
    (pool,) = cards.read([line.format(**labels) for line in lines], [expected.faces])
    assert evolve(pool, label="") == expected


def test_initiative_in_every_language(labels):
    rolls = cards.read([labels["initiative"], "7 + 5 = 12"], [])
    assert rolls == (OtherRoll("initiative: 7 + 5 = 12"),)
