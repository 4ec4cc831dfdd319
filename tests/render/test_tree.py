from itertools import count, pairwise

from hypothesis import given
from hypothesis import strategies as st

from workbench.core.parsifal.parser.trees import Tree
from workbench.render.tree import WORD_DROP, joined, label_text, layout, word_text

shapes = st.recursive(
    st.text("abw", min_size=1, max_size=9), lambda inner: st.lists(inner, min_size=1, max_size=3)
)
_identities = count(1)


def node(label, *children, **fields):
    return Tree(label, children, identity=next(_identities), **fields)


def grown(shape):
    return node("X", word=shape) if isinstance(shape, str) else node("XP", *map(grown, shape))


def width(tree):
    return max(len(tree.label), len(tree.word))


@given(shapes)
def test_words_read_in_order_nothing_overlaps_and_mothers_stand_over_their_daughters(shape):
    laid = layout(grown(shape), width, 1)
    places = list(laid.places.values())
    lines = [[each for each in places if each.row == row] for row in range(len(places))]
    for line in (*lines, [each for each in places if each.node.word]):
        for left, right in pairwise(line):
            assert left.x + width(left.node) / 2 <= right.x - width(right.node) / 2
    for place in places:
        xs = [laid.places[child.identity].x for child in place.node.children] or [place.x]
        assert min(xs) <= place.x <= max(xs) and 0 <= place.x <= laid.width


def test_a_chain_has_an_arrow_for_each_link_and_the_outer_arrow_runs_lower():
    which, boy = node("Det", word="which", slot="det"), node("N", word="boy", slot="N")
    subject, gap = (node("NP", word="t", null=null, index=1) for null in ("wh-trace", "NP-trace"))
    fronted, adverb = node("NP", which, boy, index=1), node("Adv", word="where", index=2)
    adverb_gap = node("Adv", word="t", null="wh-trace", index=2)
    laid = layout(
        node("S", adverb, fronted, subject, node("VP", node("V", word="seen"), gap, adverb_gap)), width, 1
    )
    floors = {(arrow.trace, arrow.target): arrow.floor for arrow in laid.arrows}
    links = [(subject, boy), (gap, subject), (adverb_gap, adverb)]
    first, second, outer = (floors.pop((trace.identity, target.identity)) for trace, target in links)
    assert not floors and min(first, second) > 2 + WORD_DROP and max(first, second) < outer == laid.depth
    assert (label_text(fronted), label_text(gap), word_text(gap)) == ("NP₁", "NP", "t₁")


def test_open_nodes_join_whether_or_not_they_are_attached_yet():
    phrase, verb_phrase = node("NP", node("Det", word="the")), node("VP", node("V", word="saw"))
    clause = node("S", node("N", word="I"), verb_phrase)
    assert joined([clause, verb_phrase, phrase]).bracketing() == "[S [N I] [VP [V saw] [NP [Det the]]]]"


def test_a_very_deep_tree_needs_no_recursion():
    tree = node("X", word="w")
    for _ in range(1500):
        tree = node("XP", node("X", word="w"), tree)
    assert layout(tree, width, 1).depth == 1500 + WORD_DROP
