"""Parse trees in the terminal."""

from rich.cells import cell_len

from workbench.core.parsifal.parser.trees import Tree
from workbench.render.tree import Place, label_text, layout, word_text


def tree_text(tree: Tree, columns: int) -> str:
    """Drawn from the top down or, if that is too wide, as an outline."""
    laid = layout(tree, lambda node: max(cell_len(label_text(node)), cell_len(word_text(node))), 2)
    places = laid.places
    if laid.width > columns:
        return "\n".join(
            f"{'  ' * each.row}{label_text(each.node)} {word_text(each.node)}".rstrip()
            for each in places.values()
        )
    lines = [""] * (2 * max(each.row for each in places.values()) + 2)

    def put(line: int, column: int, text: str) -> None:
        lines[line] += " " * (column - cell_len(lines[line])) + text

    for place in places.values():
        for below, text in enumerate((label_text(place.node), word_text(place.node))):
            if text:
                put(2 * place.row + below, _column(place) - (cell_len(text) - 1) // 2, text)
        if daughters := [_column(places[child.identity]) for child in place.node.children]:
            put(2 * place.row + 1, daughters[0], _fork(daughters, _column(place)))
    return "\n".join(lines).rstrip()


def _column(place: Place) -> int:
    return int(place.x - 0.5)


def _fork(daughters: list[int], mother: int) -> str:
    """Draw the branches to the daughters' columns. Each piece may point down to one, and up to the mother."""
    if len(daughters) == 1:
        return "│"
    inner = (
        "─┬┴┼"[(column in daughters) + 2 * (column == mother)]
        for column in range(daughters[0] + 1, daughters[-1])
    )
    return f"┌{''.join(inner)}┐"
