# The public names. Editors and type checkers read this list, and so does __init__.py.

from drskit.analysis.breakdown import Breakdown as Breakdown
from drskit.analysis.breakdown import breakdown as breakdown
from drskit.analysis.compare import Comparison as Comparison
from drskit.analysis.compare import compare as compare
from drskit.analysis.compare import compare_scores as compare_scores
from drskit.analysis.study import Study as Study
from drskit.analysis.study import study as study
from drskit.boxes.model import BoxModel as BoxModel
from drskit.core.errors import DrskitError as DrskitError
from drskit.core.errors import FileError as FileError
from drskit.core.errors import Finding as Finding
from drskit.core.errors import PairingError as PairingError
from drskit.core.errors import RejectedError as RejectedError
from drskit.core.errors import SettingsError as SettingsError
from drskit.corpus.conversion import Conversion as Conversion
from drskit.corpus.conversion import convert as convert
from drskit.corpus.documents import boxes_of as boxes_of
from drskit.corpus.documents import check as check
from drskit.corpus.documents import decode as decode
from drskit.corpus.documents import encode as encode
from drskit.corpus.documents import parse as parse
from drskit.corpus.documents import read as read
from drskit.drawing.show import Picture as Picture
from drskit.drawing.show import show as show
from drskit.drs.builder import BoxBuilder as BoxBuilder
from drskit.drs.clauses import DRS as DRS
from drskit.encodings.choices import ENCODINGS as ENCODINGS
from drskit.encodings.choices import Encoding as Encoding
from drskit.formats.document import Document as Document
from drskit.graphs.graph import Anchor as Anchor
from drskit.graphs.graph import Edge as Edge
from drskit.graphs.graph import Graph as Graph
from drskit.graphs.graph import Node as Node
from drskit.reporting.report import report as report
from drskit.sbn.items import SBN as SBN
from drskit.scoring.evaluation import score as score
from drskit.scoring.results import Counts as Counts
from drskit.scoring.results import DocumentScore as DocumentScore
from drskit.scoring.results import Score as Score
from drskit.scoring.scorer import Reference as Reference
from drskit.scoring.scorer import Scorer as Scorer
from drskit.scoring.scorer import make_compute_metrics as make_compute_metrics
from drskit.scoring.settings import Settings as Settings

__version__: str
