"""The comparisons of docs/results.md, with default settings. Prints that page's table."""

import sys

import superconcept as sc
from measure import data

STW, HPO, PUBMED = "stw-skos.ttl.gz", "hp.obo.gz", "pubmed20n0014.xml.gz"
COMPARISONS = [
    ("OHSUMED-23", "ohsumed-23", "mesh", {}),
    ("OHSUMED-23, untuned", "ohsumed-23", "mesh", {"tune": False}),
    ("OHSUMED-23, 40% of the training documents", "ohsumed-23", "mesh", {"train_fraction": 0.4}),
    ("OHSUMED, all labels", "ohsumed", "mesh", {}),
    ("PubMed, 50 commonest headings", PUBMED, "mesh", {"top_categories": 50}),
    ("Reuters ModApte", "reuters", STW, {}),
    ("LitCovid", "litcovid.jsonl.gz", "mesh", {}),
    ("Screening, ADHD", "screening-adhd.jsonl.gz", "mesh", {}),
    ("Screening, beta blockers", "screening-betablockers.jsonl.gz", "mesh", {}),
    ("AG News", "agnews.jsonl.gz", STW, {}),
    ("Banking77", "banking77.jsonl.gz", STW, {}),
    ("OHSUMED-23", "ohsumed-23", STW, {}),
    ("Reuters ModApte", "reuters", HPO, {}),
]


def main() -> None:
    print(
        "| Corpus | Ontology | Metric | Words | Concepts | "
        "Gain (95% interval) | Macro-F1 | Depth | Shuffled | Verdict |"
    )
    print("|---" * 10 + "|")
    with sc.connect() as kb:
        for label, corpus, ontology, options in COMPARISONS:
            corpus, ontology = (data(source) if "." in source else source for source in (corpus, ontology))
            names = kb.load_corpus(corpus).name, kb.load_ontology(ontology).name
            result = kb.compare(*names, **options)
            verdict, table = (
                result.verdict,
                100 * result.table.set_index("name")[["score", "macro_f1", "gain"]],
            )
            cells = [
                label,
                names[1],
                verdict.metric,
                f"{100 * verdict.baseline:.1f}",
                f"{100 * verdict.score:.1f}",
                f"{table['gain']['chosen']:+z.1f} "
                f"({100 * verdict.gain_low:+z.1f} to {100 * verdict.gain_high:+z.1f})",
                f"{table['macro_f1']['words']:.1f} → {table['macro_f1']['chosen']:.1f}",
                str(verdict.configuration["blocks"][-1]["depth"]),
                f"{table['score']['chosen, hierarchy shuffled']:.1f}",
                verdict.outcome,
            ]
            print("| " + " | ".join(cells) + " |", flush=True)
            print(*verdict.remarks, *verdict.warnings, sep="\n", file=sys.stderr)


if __name__ == "__main__":
    main()
