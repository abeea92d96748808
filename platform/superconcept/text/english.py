"""English spelling, inflection and derivation, and the small classes of words that matching needs.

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


# What turns a noun into its adjective, or a verb or adjective into its noun. Endings that name another
# thing, such as -er, -ase and -ide, are left on. The pattern reads backwards, so as to start with a literal.
_SUFFIXES = """ically ally ation ating ated ative ening ened ement ment ness ical ity ion ing ive ial ous ary
    ism ed ly al ar ic ia um us is y a e"""
_AFTER_SHORT_STEMS = "ness ing ial e"  # dryness, facial; but "early" has nothing to do with the ear


def _backwards(suffixes: str, stem: int) -> str:
    return "(?:" + "|".join(suffix[::-1] for suffix in suffixes.split()) + f")(?=[a-z]{{{stem}}})"


_SUFFIX = re.compile(f"\n(?:{_backwards(_SUFFIXES, stem=4)}|{_backwards(_AFTER_SHORT_STEMS, stem=3)})")
_ALTERNATIONS = _swaps("nce$:nt ncy$:nt cular$:cle plastic$:plasia rrhage$:rrhagia") + _patterns(
    (r"([bdgmnpt])\1(?=(?:ed|ing)\n)", r"\1")
)

# Endings of nouns that a phrase can swap for an adjective (absence) or for a participle (duplication).
STATE_ENDINGS = ("nce", "ncy", "ness", "ia", "sis", "ism", "trophy", "maly", "mality")
PROCESS_ENDINGS = ("ity", "ion", "ing", "ment")
# Words that a phrase can gain or lose and still mean the same: "calcification of the falx".
PREPOSITIONS = ["of", "in", "on", "to", "for"]
DETERMINERS = ["the", "a", "an", "both", "some", "all", "its", "their", "his", "her"]
CLASSIFIERS = ["type", "grade", "stage", "class"]  # they go with a letter or number, before or after the head
# A verb follows these, perhaps after an adverb.
BEFORE_VERB = [
    "may",
    "might",
    "can",
    "cannot",
    "could",
    "will",
    "would",
    "shall",
    "should",
    "must",
    "we",
    "they",
    "he",
    "she",
]
BEFORE_QUESTION = [
    "how",
    "why",
    "what",
    "when",
    "where",
    "which",
    "as",
    "so",
    "nor",
    "neither",
]  # "as can lead" has no verb
ADVERBS = ["not", "also", "often", "then", "thus", "therefore", "never", "sometimes", "still", "even"]
VERBS_BEFORE_TO = ["lead", "point", "amount", "tend", "aim", "fail"]  # nouns too, but seldom before "to"


def roots(words: str) -> str:
    """One key for words derived from each other, such as ``absent`` and ``absence``. Takes uninflected words.

    It is too loose for a word by itself, and is meant for phrases in which other words must agree too.
    """
    backwards = _rewritten(words, _ALTERNATIONS)[::-1]
    for _ in range(2):  # development-al
        backwards = _SUFFIX.sub("\n", backwards)
    return backwards[::-1]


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
