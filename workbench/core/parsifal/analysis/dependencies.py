"""Reading Universal Dependencies off a tree."""

from collections.abc import Sequence

from workbench.core.parsifal.grammar.features import Reading
from workbench.core.parsifal.grammar.sentences import Sentence, Token, between_words, plain
from workbench.core.parsifal.parser.trees import Tree

_UPOS = {
    **{"N": "NOUN", "V": "VERB", "Aux": "AUX", "Det": "DET", "Adj": "ADJ", "Adv": "ADV", "P": "ADP"},
    **{"C": "SCONJ", "Conj": "CCONJ", "Intj": "INTJ", "Neg": "PART", "Poss": "PART", "Prt": "ADP"},
    **{"name": "PROPN", "pro": "PRON", "num": "NUM"},
}
# The slots that can head each phrase, best first. Content words are heads, and function words depend on them.
_HEAD_SLOTS = {
    "S": ("conjunct", "VP", "fragment", "subj", "front"),
    "VP": ("V", "V2", "pred", "conjunct", "aux"),
    "NP": ("N", "conjunct", "noun", "adj", "num", "possessor", "mod", "det"),
    "PP": ("obj", "conjunct", "ing", "bare", "P"),
    "AP": ("Adj",),
    "AdvP": ("Adv",),
}
_BY_SLOT = {
    **{"subj": "nsubj", "obj": "obj", "ap": "xcomp", "prt": "compound:prt", "C": "mark", "det": "det"},
    **{"adj": "amod", "num": "nummod", "noun": "compound", "possessor": "nmod:poss", "poss": "case"},
    **{"comp": "ccomp", "q": "ccomp", "rel": "acl:relcl", "tag": "parataxis", "run-on": "parataxis"},
    **{"conjunct": "conj", "V": "conj", "Adj": "conj", "mod": "nmod"},
}
_BY_LABEL = {
    **{"Adv": "advmod", "AdvP": "advmod", "Neg": "advmod", "Conj": "cc", "Intj": "discourse", "C": "mark"},
    **{"Aux": "aux", "P": "case", "PP": "obl", "S": "advcl"},
}
_ROOT = -1  # the head of the root, before words are counted from 1


class _Arcs:
    """The head and the relation of each word of a tree, by position."""

    def __init__(self, tree: Tree) -> None:
        self.arcs: dict[int, tuple[int, str]] = {}
        # A fronted phrase depends on whatever its trace would.
        traced = {each.index for each in tree.walk() if each.null == "wh-trace"}
        self._moved = {
            each.index: each for each in tree.walk() if each.slot == "front" and each.index in traced
        }
        self._moved.pop(0, None)
        for each in tree.walk():
            if _is_free_relative(each):
                self._moved.pop(each.children[0].index, None)
        self._fronted = {each.identity for each in self._moved.values()}
        if (root := self._head(tree)) is not None:
            self.arcs[root] = (_ROOT, "root")

    def _head(self, tree: Tree, expletive: bool = False) -> int | None:
        """Make the arcs within a phrase, and return the position of its head. A silent phrase has none."""
        if tree.null == "wh-trace" and (moved := self._moved.pop(tree.index, None)):
            tree = moved
        if not tree.children:
            return tree.position if tree.position >= 0 and tree.word != "," else None
        if tree.label == "S":
            expletive = any(each.slot == "subj" and _is_expletive(each) for each in tree.children)
        daughters = [
            (each, head)
            for each in tree.children
            if each.identity not in self._fronted and (head := self._head(each, expletive)) is not None
        ]
        if not daughters:
            return None
        chosen, head = _head_daughter(tree, daughters, expletive)
        if _is_free_relative(tree):
            chosen, head = daughters[0]
        elif (
            chosen.slot == "VP"
            and _lacks_predicate(chosen)
            and daughters[0][0].slot == "front"
            and not expletive
        ):
            chosen, head = daughters[0]  # In “Here it is”, the fronted word is the predicate.
        for at, (each, own) in enumerate(daughters):
            if each is not chosen:
                self.arcs[own] = _arc(tree, daughters, at, chosen, head)
        return head


def _is_expletive(phrase: Tree) -> bool:
    return phrase.reading is not None and phrase.reading.expletive


def _is_free_relative(tree: Tree) -> bool:
    """In “That is what I said”, the predicate is “what”."""
    predicate_clause = tree.label == "S" and tree.slot == "pred"
    return predicate_clause and bool(tree.children) and tree.children[0].slot == "front"


def _lacks_predicate(phrase: Tree) -> bool:
    auxiliaries = [each.reading for each in phrase.children if each.slot == "aux"]
    verb = any(each.slot in ("V", "V2", "pred", "conjunct") for each in phrase.children)
    return not verb and any(each and each.cls == "be" for each in auxiliaries[-1:])


def _is_name(word: Tree) -> bool:
    return word.label == "N" and word.reading is not None and word.reading.cls == "name"


def _head_daughter(tree: Tree, daughters: Sequence[tuple[Tree, int]], expletive: bool) -> tuple[Tree, int]:
    # After an expletive, the copula is the verb of existence, and no predicate is the head.
    slots = [each for each in _HEAD_SLOTS[tree.label] if not (expletive and each == "pred")]
    for slot in slots:
        found = [at for at, (each, _) in enumerate(daughters) if each.slot == slot]
        if found:
            at = found[-1 if slot in ("aux", "noun", "adj") else 0]
            while slot == "N" and at and _is_name(daughters[at][0]) and _is_name(daughters[at - 1][0]):
                at -= 1  # The first part of a name is its head.
            return daughters[at]
    return max(daughters, key=lambda each: bool(each[0].children))


def _arc(
    tree: Tree, daughters: Sequence[tuple[Tree, int]], at: int, chosen: Tree, head: int
) -> tuple[int, str]:
    """Return the head and the relation of a daughter that is not the head of its phrase."""
    daughter, later = daughters[at][0], daughters[at + 1 :]
    slot = daughter.slot
    if later and (slot in ("conj", "and") or (slot == "deg" and tree.label == "NP")):
        return later[0][1], "advmod" if slot == "deg" else "cc"
    if slot == "light" and daughter.label == "V" and daughters[at - 1][0].slot in ("light", "aux"):
        return daughters[at - 1][1], "fixed"
    if (
        slot == "mod"
        and later
        and later[0][0].slot == "adj"
        and daughter.reading
        and daughter.reading.case not in ("", "gen", "nom")
    ):
        return later[0][1], "obl"  # An oblique case is governed by a predicate, if there is one.
    if slot == "poss" and at:
        return daughters[at - 1][1], "case"
    if slot == "adj" and at > 1 and daughters[at - 1][0].slot == "and":
        return daughters[at - 2][1], "conj"
    if slot == "obj" and any(each.slot == "obj" for each, _ in later):
        return head, "iobj"
    return head, _relation(tree, daughter, chosen)


def _relation(tree: Tree, daughter: Tree, head: Tree) -> str:
    slot, reading = daughter.slot, daughter.reading
    if slot == "subj" and _is_expletive(daughter):
        return "expl"
    if slot == "VP":
        return "acl:relcl" if tree.slot == "pred" else "cop"
    if slot == "pred":
        return "nsubj"
    if slot == "aux" and reading:
        if reading.form == "inf":
            return "mark"
        return "cop" if head.slot == "pred" and reading.cls == "be" else "aux"
    if _is_name(daughter) and _is_name(head):
        return "flat"
    if slot == "aside" and daughter.label == "NP":
        return "vocative"
    if slot == "P" and head.label == "S":
        return "mark"
    if daughter.label == "S" and (slot == "mod" or slot not in _BY_SLOT) and slot != "adv":
        return "acl" if tree.label == "NP" else "xcomp"
    if daughter.label == "PP" and tree.label == "NP":
        return "nmod"
    return _BY_SLOT.get(slot) or _BY_LABEL.get(daughter.label, "dep")


def dependencies(sentence: Sentence, words: Sequence[str], tree: Tree | None) -> list[Token]:
    """Give each token of a sentence its head and its relation. Any that a treebank gave it are not read.

    With no tree, every word depends on the first.
    """
    arcs = _Arcs(tree).arcs if tree else {}
    readings = {each.position: each.reading for each in tree.walk()} if tree else {}
    tokens = sentence.tokens or _tokens_of(sentence.text, words)
    places = _aligned(tokens, words)
    first = {word: at for at, word in reversed(list(enumerate(places))) if word in arcs}
    heads: dict[int, tuple[int, str]] = {}
    for at, word in enumerate(places):
        if word in arcs:
            head, relation = arcs[word]
            heads[at] = (first.get(head, _ROOT), relation)
            if at != first[word]:  # It is the second part of a word such as “didn't”.
                heads[at] = (heads[at][0] if relation in ("aux", "cop") else first[word], "advmod")
    if not heads and tokens:
        heads[0] = (_ROOT, "root")
    marks = {at: (_head_of_mark(at, heads), "punct") for at in range(len(tokens)) if at not in heads}
    found = []
    for at, (token, word) in enumerate(zip(tokens, places, strict=True)):
        head, relation = heads.get(at) or marks[at]
        reading = readings.get(word) if word in arcs else None
        upos = _upos(reading) if reading else "PUNCT"
        found.append(Token(token.form, token.upos or upos, head + 1, relation))
    return found


def _upos(reading: Reading) -> str:
    """Give a reading its universal part of speech. Names, pronouns and numerals go by their class."""
    return _UPOS[reading.cls if reading.cat == "N" and reading.cls in _UPOS else reading.cat]


def _tokens_of(text: str, words: Sequence[str]) -> list[Token]:
    """Split a typed sentence into its words and its marks of punctuation, without any star in front."""
    spoken = [word for word in words if word != ","]
    marks = between_words(text.lstrip("* "), spoken)
    return [Token(form) for pair in zip(marks, [*spoken, ""], strict=True) for form in pair if form]


def _aligned(tokens: Sequence[Token], words: Sequence[str]) -> list[int]:
    """Find the position of the word that each token is or is part of. Punctuation gets -1."""
    places, left = [], [(at, plain(word)) for at, word in enumerate(words) if word != ","][::-1]
    for token in tokens:
        form = "_".join(plain(token.form).split())
        if (
            left
            and token.upos != "PUNCT"
            and form.lstrip("*")
            and left[-1][1].lstrip("*").startswith(form.lstrip("*"))
        ):
            at, word = left.pop()
            places.append(at)
            if rest := word.lstrip("*")[len(form.lstrip("*")) :]:
                left.append((at, rest))
        else:
            places.append(-1)
    return places


def _head_of_mark(at: int, heads: dict[int, tuple[int, str]]) -> int:
    """A mark depends on the phrase that it sets off, or at either end of the sentence on the root."""
    before = max((each for each in heads if each < at), default=None)
    after = min((each for each in heads if each > at), default=None)
    if before is None or after is None:
        return next(each for each, (head, _) in heads.items() if head == _ROOT)
    # Climb from each neighbour for as long as its head is on the same side of the mark.
    while _ROOT != heads[before][0] < at:
        before = heads[before][0]
    while heads[after][0] > at:
        after = heads[after][0]
    return after if heads[after][0] != _ROOT else before
