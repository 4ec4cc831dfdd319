"""Teaching a finished grammar one more sentence, without learning the others again."""

from msgspec.structs import replace

from workbench.core.errors import InputError
from workbench.core.parsifal.analysis.search import follow, same_step
from workbench.core.parsifal.document import ParsifalDocument
from workbench.core.parsifal.grammar.rules import DEFAULT_PRIORITY, Grammar, Rule
from workbench.core.parsifal.grammar.sentences import Sentence
from workbench.core.parsifal.parser.state import initial_pattern, padded, snapshot, start, window


def taught(document: ParsifalDocument, sentence: Sentence) -> Grammar:
    """Return the grammar in force with the words and rules that the nearest derivation needs.

    Each new rule has the whole state for its pattern, so that other sentences are parsed as before.
    """
    analysis, grammar = document.analyst().analyse(sentence, commas=False), document.grammar
    if analysis.accepted:
        return grammar
    if analysis.repairs or not analysis.moves:
        cause = analysis.repairs[0] if analysis.moves else analysis.parse.reason
        raise InputError(f"no rules could parse this sentence, since {cause}")
    words = (*grammar.words, *(replace(entry, learned=True) for entry in analysis.new_uses))
    # Rules for steps beyond the short list of 1981 need the schemas that they come from.
    grammar = replace(grammar, words=words, endowment="careful")
    parser = document.parser(grammar)
    rules, cells = parser.rules, padded(parser.read(sentence)[1])
    trail = follow(
        rules.licences, start(analysis.force), cells, len(analysis.moves), same_step(analysis.moves)
    )
    steps = [(state, move, snapshot(state, window(state, cells))) for state, move in trail]

    def add(rule: Rule) -> None:
        rules.put(replace(rule, number=max(rules.rules, default=0) + 1, sources=(sentence.text,)))

    for _, move, seen in steps:
        if move.key in rules.disabled_keys:
            raise InputError(f"it needs a rule that is switched off: {move.key}")
        if move.key not in rules.by_key:
            waiting = [each for each in rules.rules.values() if each.key == move.key and each.provisional]
            if waiting:
                rules.put(replace(waiting[0], provisional=False))
            else:
                add(Rule(0, move.packet, move.item, move.action, initial_pattern(seen)))
    for state, move, seen in steps:
        if (fired := rules.fire(state, cells)) is None or fired[0].key != move.key:
            priority = fired[1].priority + 1 if fired else DEFAULT_PRIORITY
            add(Rule(0, move.packet, move.item, move.action, seen, priority, diagnostic=True))
    grammar = replace(grammar, rules=tuple(rules.rules.values()))
    if not document.parser(grammar).parse(sentence).accepted:
        raise InputError(
            "no rules could parse this sentence, since five cells cannot settle one of its choices"
        )
    return grammar
