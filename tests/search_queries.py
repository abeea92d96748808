"""Random searches: as expressions, as people write them, and evaluated by brute force."""

from hypothesis import strategies as st

from superconcept.core.search_syntax import Joined, Not, Term


def expressions(terms):
    def larger(smaller):
        operands = st.lists(smaller, min_size=2, max_size=3).map(tuple)
        return st.builds(Not, smaller) | st.builds(Joined, st.sampled_from(["AND", "OR"]), operands)

    return st.recursive(terms, larger, max_leaves=8)


def written(expression):
    """With every term in quotes and every group in brackets."""
    if isinstance(expression, Term):
        escaped = expression.wording.replace("\\", "\\\\").replace('"', '\\"')
        return f'text:"{escaped}"' if expression.is_text else f'"{escaped}"'
    if isinstance(expression, Not):
        return f"NOT {written(expression.operand)}"
    return "(" + f" {expression.operator} ".join(map(written, expression.operands)) + ")"


def holds(expression, has):
    if isinstance(expression, Term):
        return has(expression)
    if isinstance(expression, Not):
        return not holds(expression.operand, has)
    values = [holds(operand, has) for operand in expression.operands]
    return all(values) if expression.operator == "AND" else any(values)
