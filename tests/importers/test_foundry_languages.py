"""Cards in each of WoD20's languages, with the labels of version 6.0.11, misspellings and all."""

import pytest
from attrs import evolve

from combatlog.importers.foundry import cards
from combatlog.importers.foundry.traits import trait_named
from combatlog.importers.record import OtherRoll, Pool, harm_named
from tests.importers.made_up import card, text_log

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
    "Strength": "Strength|Körperkraft|Fuerza|Force|Forza|Força|",
    "Dexterity": "Dexterity|Geschicklichkeit|Destreza|Dextérité|Destrezza|Destreza|",
    "Stamina": "Stamina|Widerstandsfähigkeit|Resistencia|Vigueur|Costituzione|Vigor|",
    "Wits": "Wits|Geistesschärfe|Astucia|Astuce|Prontezza|Raciocínio|",
    "Athletics": "Athletics|Sportlichkeit|Atletismo|Athlétisme|Atletica|Esportes/Atlet.|",
    "Brawl": "Brawl|Handgemenge|Pelea|Bagarre|Rissa|Briga/Brawl|",
    "Dodge": "Dodge|Ausweichen|Esquivar|Esquive|Schivata|Esquiva|",
    "Melee": "Melee|Nahkampf|Pelea con Armas|Mêlée|Armi da Mischia|Corpo a Corpo|",
    "Firearms": "Firearms|Schusswaffen|Armas de Fuego|Armes à feu|Armi da Fuoco|Armas de Fogo|",
    "bashing": "Bashing|Schlagschaden|Contundente|Contondant|Contundenti|Contusão|",
    "lethal": "Lethal|Tödlicher Schaden|Letal|Létal|Letali|Letal|",
    "aggravated": "Aggravated|Schwer heilbarer Schaden|Agravado|Aggravé|Aggravati|Agravado|",
    "bruised": "Bruised|Blaue Flecken|Magullado|Contusion|Contuso|Escoriado|",
    "injured": "Injured|Schwer verletzt|Lesionado|Blessure moyenne|Leso|Ferido|",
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
        case("Falha crítica impossível nesta rolagem", faces=(), reported=0),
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


def test_kinds_of_harm_are_not_taken_for_health_levels(labels):
    harms = ["bashing", "lethal", "aggravated"]
    assert [harm_named(labels[x]) for x in (*harms, "bruised", "injured")] == [*harms, None, None]


def traits_on(pool):
    (roll,) = cards.read(["Roll", pool, "Difficulty: 6", "Successes: 1"], [(8,)])
    return [trait for trait, _ in roll.card.traits]


@pytest.mark.parametrize(
    "pool",
    ["Dexterity Athletics", "Dexterity Dodge", "Strength Brawl", "Wits Melee", "Stamina Firearms"],
)
def test_traits_in_every_language(labels, pool):
    assert traits_on(" + ".join(f"{labels[x]} (2)" for x in pool.split())) == pool.split()


@pytest.mark.parametrize(
    "name", ["Instinkt", "Conduite", "Consciência", "Autocontrollo", "Astucia"]
)
def test_a_name_of_two_traits_is_not_guessed(name):
    assert traits_on(f"{name} (3)") == [name]


def test_an_accent_is_needed_only_where_it_makes_a_difference():
    assert [trait_named(x) for x in ("Consciencia", "celerite")] == ["Awareness", "Celerity"]


@pytest.mark.parametrize("defence", ["Athletics", "Dodge"])
def test_a_fight_is_rebuilt_alike_in_every_language(labels, defence, combatlog):
    def rolled(title, pool, *dice):
        result = f"{{successes}}: {sum(face > 5 for face in dice)}"
        lines = (title, pool, "{difficulty}: 6", result)
        return card(*(line.format(**labels) for line in lines), dice=dice)

    hit = rolled("Zed ({attack})", "{Dexterity} (2) + {Melee} (1)", 8, 8, 2)
    dodge = rolled(f"{{{defence}}}", f"{{Dexterity}} (2) + {{{defence}}} (1)", 8, 3, 2)
    damage = rolled("Zed ({damage})", "{Strength} (2) + 1 ({lethal})", 8, 8, 2)
    entries = [text_log(hit), text_log(dodge, who="Bo"), text_log(damage)]
    combatlog.write("log.txt", f"\n{'-' * 27}\n".join(entries))
    combatlog("import", "log.txt", "--attacks", "-o", "log.fight")
    shown = combatlog.json("show", "log.fight")
    assert [each["purpose"] for each in shown["rolls"]] == ["hit", "dodge", "damage"]
    assert shown["characters"]["Bo"]["lethal"] == 2
    assert "weapon Zed: melee" in (combatlog.folder / "log.fight").read_text(encoding="utf-8")
