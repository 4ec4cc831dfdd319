"""What is said of the innate schemas, their costs, and a user's revisions of them."""

import math

from workbench.core.parsifal.grammar.schemas import NEVER, Revisions


def price_text(price: float) -> str:
    return NEVER if price == math.inf else f"{price:g}"


def revision_lines(revisions: Revisions) -> list[str]:
    return [
        *(f"{name} is switched off" for name in sorted(revisions.off)),
        *(f"{name} costs {price_text(price)}" for name, price in revisions.prices),
    ]
