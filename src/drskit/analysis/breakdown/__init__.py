"""What is wrong with a system's output, as the mapping behind its score shows it.

`clauses` and `graphs` gloss a metric's facts, `confusions` pairs those that nearly match, `differences`
puts one document in words, and `totals` adds the documents up.
"""

from drskit.analysis.breakdown.results import Breakdown
from drskit.analysis.breakdown.totals import breakdown

__all__ = ["Breakdown", "breakdown"]
