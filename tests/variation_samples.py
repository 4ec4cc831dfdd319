"""Invented data on variation, model-written."""

import math
import random


def by_speaker():
    """A tableau for each token of t-deletion, by six speakers. Half of the words have a suffix."""
    chance, lines = random.Random(0), ["input,output,speaker,frequency,Cluster,Suffix"]
    for number in range(120):
        stem, speaker, suffix = f"w{number}l", number % 6, number // 6 % 2
        kept = chance.random() < 1 / (1 + math.exp(1 - 2 * suffix))
        lines.append(f"{stem}t,{stem}t,s{speaker},{int(kept)},1,0")
        lines.append(f"{stem}t,{stem},s{speaker},{int(not kept)},0,{suffix}")
    return "\n".join(lines) + "\n"
