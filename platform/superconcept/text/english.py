"""English spelling and inflection.

Each function rewrites many lower-case words at once, given as one string with a newline before and after
every word. The result is a key for comparing words and need not be a word itself. Patterns start with a
literal and look behind it, which lets ``re`` skip through the string quickly.
"""

import re

_Rules = list[tuple[re.Pattern[str], str]]


def _swaps(pairs: str) -> _Rules:
    """Rules from ``old:new`` pairs, in which ``^`` and ``$`` stand for the edges of a word."""
    rules = []
    for pair in pairs.split():
        old, new = pair.split(":")
        if old.startswith("^"):
            pattern = f"{old[1:].rstrip('$')}(?<=\n{old[1:].rstrip('$')})"
        else:
            pattern = old.rstrip("$")
        rules.append((re.compile(pattern + "(?=\n)" * old.endswith("$")), new))
    return rules


def _after(letters: str, *beginnings: str) -> str:
    """A pattern for ``letters`` where they follow one of the beginnings."""
    return letters + "(?:" + "|".join(f"(?<={beginning}{letters})" for beginning in beginnings) + ")"


def _patterns(*rules: tuple[str, str]) -> _Rules:
    return [(re.compile(pattern), replacement) for pattern, replacement in rules]


_SPELLING = _patterns(
    (r"ae(?:(?=m|sth|tiol|dia|dic|dod|dop|vus|vi\n|sar|sium|ol|val|ont)|(?<=[fcn]ae)(?=c))", "e"),
    (r"oe(?:(?=dem|soph|str|lia|uv)|(?<=rrhoe)|(?<=pnoe)|(?<=foe)(?=t)|(?<=amoe)|(?<=homoe))", "e"),
    (r"our(?<=\w\wour)(?<![fs][lc]our)(?=(?:s|ed|ing|al|ally|able|ite|ites|hoods?|ers?|less|ful)?\n)", "or"),
    (r"is(?<=\w{3}is)(?<!cris)(?=(?:e|es|ed|ing|ers?|ations?|ational)\n)", "iz"),
    (r"ys(?<=lys)(?=(?:e|ed|ing|ers?)\n)", "yz"),
    (r"re(?:(?<=\w\wtre)|(?<=[fa][ib]bre)|(?<=fibre)|(?<=calibre))(?=s?\n)", "er"),
    (r"ll(?<=\w{3}[eao]ll)(?=(?:ed|ing|ers?|ors?)\n)", "l"),
    (r"ogue(?<=\w{3}ogue)(?=s?\n)", "og"),
    (_after("ence", "def", "off", "lic", "pret"), "ense"),
) + _swaps(
    """sulph:sulf leuco:leuko programme$:program programmes:programs aluminium:aluminum ^grey:gray ^tyre:tire
    mould:mold plough:plow cheque:check ageing:aging judgement:judgment jewellery:jewelry sceptic:skeptic
    aeroplane:airplane euvre:euver enrolment:enrollment instalment:installment ^practiz:practic"""
)

# Words whose final s changes the meaning, or is no plural at all.
_NOT_PLURAL = """news goods means odds arms customs futures securities savings earnings humanities glasses
    lens bias atlas canvas pancreas shingles hives bends piles economics politics physics ethics genetics
    mathematics statistics electronics mechanics dynamics kinetics linguistics logistics optics acoustics
    pediatrics geriatrics obstetrics orthopedics athletics aesthetics esthetics graphics classics
    commons relatives premises spirits"""
_IRREGULAR = """children:child feet:foot teeth:tooth mice:mouse lice:louse geese:goose oxen:ox calves:calf
    halves:half wolves:wolf shelves:shelf leaves:leaf loaves:loaf thieves:thief hooves:hoof knives:knife
    wives:wife midwives:midwife housewives:housewife gases:gas buses:bus lenses:lens biases:bias
    atlases:atlas crises:crisis testes:testis pelves:pelvis indices:index vertices:vertex cortices:cortex
    matrices:matrix appendices:appendix varices:varix criteria:criterion phenomena:phenomenon
    ganglia:ganglion mitochondria:mitochondrion spermatozoa:spermatozoon atria:atrium septa:septum
    sera:serum ova:ovum cilia:cilium strata:stratum spectra:spectrum curricula:curriculum
    diverticula:diverticulum epithelia:epithelium consortia:consortium equilibria:equilibrium
    referenda:referendum corpora:corpus genera:genus fungi:fungus nuclei:nucleus bronchi:bronchus
    thrombi:thrombus foci:focus loci:locus nevi:nevus menisci:meniscus uteri:uterus radii:radius
    cacti:cactus alumni:alumnus bureaus:bureau menus:menu taxis:taxi skis:ski cheeses:cheese"""
_SINGULAR = {word: word for word in _NOT_PLURAL.split()} | dict(p.split(":") for p in _IRREGULAR.split())

_PLURALS = _patterns(
    (r"ses\n(?:(?<=\w{3}oses\n)(?<![dp]oses\n)(?<!closes\n)|(?<=idoses\n)|(?<=\w\w[ye]ses\n))", "sis\n"),
    (r"ases\n(?:(?<=stases\n)|(?<=\w\wiases\n))", "asis\n"),
    (r"itides\n", "itis\n"),
    (r"s\n(?<=\w\w[^sui\n]s\n)", "\n"),
    # What is left of -ies and -es. Singulars that end the same way change with them, so keys still agree.
    (r"ie\n(?<=\w\wie\n)", "y\n"),
    (r"e\n(?:(?<=(?:ss|ch|sh)e\n)|(?<=\wxe\n)|(?<=\w[^aeo\n]use\n)|(?<=\w{3}oe\n)|(?<=\w{3}ae\n))", "\n"),
    (r"i\n(?:(?<=\wuli\n)|(?<=\w{3}oli\n)|(?<=occi\n)|(?<=\willi\n))", "us\n"),
    (r"men\n(?:(?<=\nmen\n)|(?<=(?:wo|er|ss|ks|es|ce|ft)men\n)|(?<=chairmen\n))", "man\n"),
    (r"omata\n", "oma\n"),
    (r"bacteria\n", "bacterium\n"),
)

# Adjectives of Greek and Latin origin that mean nothing but "having" or "of" their noun.
_ADJECTIVES = _swaps(
    """emic$:emia uric$:uria penic$:penia plegic$:plegia phrenic$:phrenia kinetic$:kinesia cardic$:cardia
    thermic$:thermia oxic$:oxia pathic$:pathy trophic$:trophy tensive$:tension rrhagic$:rrhage
    leptic$:lepsy lytic$:lysis embolic$:embolism omatous$:oma ematous$:ema"""
) + _patterns(
    (r"otic\n(?<=\w{3}otic\n)(?<!biotic\n)", "osis\n"),
    (r"itic\n(?<=\w{3}itic\n)", "itis\n"),
    (r"static\n(?<=\w{4}static\n)", "stasis\n"),
    (r"toxicity\n(?<=\wtoxicity\n)", "toxia\n"),  # the key that -toxic has by now
)

# Endings of learned nouns, which unlike everyday nouns tend to mean one thing wherever they stand.
_LEARNED = re.compile(r"\w{3}(?:pathy|itis|emia|uria|algia|plegia|penia|ectomy|plasty|icity)$")


def is_learned(word: str) -> bool:
    """Whether a word is a noun coined from Greek or Latin, such as ``nephropathy`` or ``elasticity``."""
    return _LEARNED.search(word.lower()) is not None


def _rewritten(words: str, rules: _Rules) -> str:
    for pattern, replacement in rules:
        words = pattern.sub(replacement, words)
    return words


def american(words: str) -> str:
    """One spelling for British and American words."""
    return _rewritten(words, _SPELLING)


def uninflected(words: str) -> str:
    """One key for a singular, its plural and an adjective such as ``ischemic``. Takes American spelling."""
    given = words.split("\n")
    regular = _rewritten(words, _PLURALS + _ADJECTIVES).split("\n")
    return "\n".join(map(_SINGULAR.get, given, regular))
