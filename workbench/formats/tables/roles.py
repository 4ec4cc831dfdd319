"""What a column or a row of a table can be for, and the headings that say so."""

import re
from enum import StrEnum
from functools import lru_cache

from workbench.formats.families import NAME_WORD


class Role(StrEnum):
    """What a column holds. The values are those of `--column`."""

    INPUT = "input"
    OUTPUT = "output"
    OVERT = "overt"
    HIDDEN = "hidden"  # full structures, beside which the outputs are overt forms
    FREQUENCY = "frequency"
    WINNER = "winner"  # a sign beside the winner, or the winner's own form
    SCALE = "scale"  # the frequency of the whole tableau
    CONSTRAINT = "constraint"
    LABEL = "label"
    LANGUAGE = "language"
    CALCULATION = "calculation"
    REMARK = "ignore"


class RowRole(StrEnum):
    """What a row holds. The values are those of `--row`."""

    NAMES = "names"
    WEIGHTS = "weights"
    INPUT = "input"
    CANDIDATE = "candidate"
    REMARK = "ignore"


SINGLE = frozenset(Role) - {Role.CONSTRAINT, Role.LABEL, Role.WINNER, Role.CALCULATION, Role.REMARK}
FORMS = (Role.HIDDEN, Role.OUTPUT, Role.OVERT)  # The first of these that a table has gives its candidates.

# No constraint is likely to be called one of these.
_CLEAR = {
    Role.INPUT: "input inputs ur urs underlying underlyingform underlyingrepresentation inputform",
    Role.OUTPUT: "output outputs candidate candidates cand cands sr surface surfaceform outputform loser "
    "losers surfacerepresentation",
    Role.OVERT: "overt overts overtform overtforms",
    Role.HIDDEN: "hidden hiddenstructure",
    Role.FREQUENCY: "frequency frequencies freq count counts tokens tokenfrequency observedfrequency "
    "observedprobability obsprob obsfreq observed attested winner winners",
    Role.SCALE: "tabprob",
    Role.LANGUAGE: "language languages lang",
    Role.CALCULATION: "eharmony eh exph expharmony likelihood loglikelihood loglik predicted "
    "predictedprobability predprob pred expected maxentvalue maxentscore lnp logp logprob harmonyscore p*",
    Role.LABEL: "speaker participant lexeme gloss item trial",
    Role.REMARK: "note notes comment comments remark remarks",
}
# These could name constraints too, so they count only if the column's place or its contents agree.
_POSSIBLE = {
    Role.OUTPUT: "form forms",
    Role.HIDDEN: "hr",
    Role.FREQUENCY: "p n prob probability probabilities opt optimal optimum win obs weight proportion "
    "percent percentage % data",
    Role.LABEL: "cand# # no nr row index id number subject subj "
    "word set tableau condition group age year source",
    Role.CALCULATION: "h z e ℋ harmony score total sum penalty cost ll error diff difference",
}
_CLEAR_ROLES, _POSSIBLE_ROLES = (
    {word: role for role, words in table.items() for word in words.split()} for table in (_CLEAR, _POSSIBLE)
)
_IGNORED = re.compile(r"[\s._:^()?\-−]")
_COMPUTED = {"pred", "predicted", "expected", "fitted", "log", "ln", "exp", "likelihood", "error", "sum"}
_COUNTED = {"freq", "frequency", "count", "counts", "tokens", "observed", "attested", "prob"}
_SHORTENED = {"obs", "prop", "p", "n", "pct"}
_NUMBERED = {"id", "no", "nr", "num", "number", "index"}


def _key(heading: str) -> str:
    return _IGNORED.sub("", heading.casefold())


@lru_cache(maxsize=2**13)
def named_role(heading: str) -> Role | None:
    """The role that a heading leaves no doubt of."""
    return _CLEAR_ROLES.get(_key(heading))


@lru_cache(maxsize=2**13)
def suggested_role(heading: str) -> Role | None:
    """The role that a heading, or a word in it, suggests."""
    if role := named_role(heading) or _POSSIBLE_ROLES.get(_key(heading)):
        return role
    words = [word.casefold() for word in NAME_WORD.findall(heading)]
    if heading.startswith("*") or not words:
        return None
    if _COMPUTED.intersection(words):
        return Role.CALCULATION
    # Obs is also how constraints' names shorten obstruent.
    if _COUNTED.intersection(words) or _SHORTENED.issuperset(words):
        return Role.FREQUENCY
    return Role.LABEL if words[-1] in _NUMBERED and suggested_role(words[0]) else None


def could_name_constraint(heading: str) -> bool:
    """Whether a heading that is taken for the frequency's could as well be the first constraint's."""
    return _key(heading) in {"p", "weight", "opt", "win"}
