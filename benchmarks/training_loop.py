"""Scores SBN strings one pair at a time: python benchmarks/training_loop.py GOLD.tsv SYSTEM.sbn"""

import json
import sys
from pathlib import Path

import drskit

gold_lines, predictions = (Path(path).read_text(encoding="utf-8").splitlines() for path in sys.argv[1:])
references = [line.partition("\t")[2] for line in gold_lines]

scorer = drskit.Scorer()
scores = [scorer(gold, system) for gold, system in zip(references, predictions, strict=True)]
print(json.dumps({"documents": len(scores), "proven": sum(score.proven for score in scores)}))
