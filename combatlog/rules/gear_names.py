"""Makes, models and everyday words, by the row of the catalogue that each stands for."""


def _names(listed: str) -> tuple[str, ...]:
    return tuple(listed.split(", "))


WEAPON_NAMES = {
    "light revolver": _names(
        ".38, .38 Special, .38 revolver, S&W M640, S&W Bodyguard, S&W Model 10, snub-nose, "
        "Colt Detective Special, Saturday night special, Ruger SP101"
    ),
    "heavy revolver": _names(
        "Magnum, .44 Magnum, .357 Magnum, .357, .44, Magnum revolver, Colt Anaconda, Colt Python, "
        "Ruger Redhawk, Ruger Super Redhawk, S&W Model 29, Raging Bull"
    ),
    "light pistol": _names(
        "Glock, Glock 17, Glock 19, Glock 26, Beretta, Beretta 92, Beretta 92F, Beretta 92FS, "
        "Beretta M9, HK USP, H&K USP, Walther, Walther PPK, Walther P99, Browning Hi-Power, "
        "Sig P226, Sig Sauer P226, CZ 75, Makarov, Luger, 9mm, 9mm pistol, handgun"
    ),
    "heavy pistol": _names(
        "Desert Eagle, Sig P220, Sig Sauer P220, Springfield XDM, Glock 20, Glock 21, .45, "
        ".45 pistol, .45 automatic, Colt .45, heavy handgun"
    ),
    "M1911": _names("Colt 1911, Colt M1911, Colt M1911A1, M1911A1, 1911"),
    "rifle": _names(
        "hunting rifle, sniper rifle, Remington 700, Remington M-700, Winchester 70, "
        "Winchester Model 70, Lee-Enfield, Mosin-Nagant, .30-06"
    ),
    "small SMG": _names(
        "MAC-10, MAC-11, Ingram, Ingram MAC-10, Mini-Uzi, Micro-Uzi, TEC-9, Skorpion, Glock 18, "
        "machine pistol, submachine gun, light SMG"
    ),
    "large SMG": _names(
        "Uzi, MP5, MP-5, HK MP5, H&K MP5, HK MP-5, UMP, P90, Thompson, Tommy gun, heavy SMG"
    ),
    "assault rifle": _names(
        "AK, AK-47, AK47, AK-74, AKM, Kalashnikov, M16, M-16, M4, M4 carbine, AR-15, Steyr AUG, "
        "FN FAL, FN SCAR, G36"
    ),
    "shotgun": _names(
        "Remington 870, Mossberg, Mossberg 500, Mossberg 590, Ithaca 37, Ithaca M-37, 12-gauge, "
        "pump shotgun, pump-action shotgun"
    ),
    "semi-auto shotgun": _names(
        "SPAS-12, Benelli, Benelli M4, Saiga-12, Remington 1100, semi-automatic shotgun"
    ),
    "sawn-off shotgun": _names("sawed-off shotgun, sawed-off, sawn-off"),
    "club": _names("baseball bat, baton, nightstick, truncheon, crowbar, tire iron, lead pipe"),
    "knife": _names("switchblade, stiletto, knives, shiv, machete, kukri, cleaver"),
    "sap": _names("blackjack, cosh"),
    "staff": _names("quarterstaff"),
    "sword": _names("katana, broadsword, longsword, scimitar, cutlass, wakizashi"),
    "great sword": _names("greatsword, claymore, two-handed sword"),
    "axe": _names("ax, fire axe, battleaxe, hatchet, tomahawk"),
    "stake": _names("wooden stake"),
}
ARMOUR_NAMES = {
    "reinforced clothing": _names("leather jacket, biker jacket, class I, class one"),
    "armour T-shirt": _names("armored T-shirt, armoured T-shirt, class II, class two"),
    "Kevlar vest": _names("Kevlar, bulletproof vest, ballistic vest, class III, class three"),
    "flak jacket": _names("flak vest, class IV, class four"),
    "riot gear": _names("riot armour, class V, class five"),
}
