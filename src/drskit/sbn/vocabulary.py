"""The labels that the PMB uses in SBN, up to release 5.1."""

CONNECTORS = frozenset(
    """ALTERNATION ATTRIBUTION BACKGROUND COMMENTARY CONDITION CONJUNCTION CONSEQUENCE CONTINUATION CONTRAST
    ELABORATION EXPLANATION NECESSITY NEGATION POSSIBILITY PRECONDITION RESULT SOURCE""".split()
)
OPERATORS = frozenset(
    """EQU NEQ APX LES LEQ MOR TOP BOT TPR TSU TAB TIN EPR ESU SZP SZN SXP SXN STI STO SY1 SY2 SXY ANA
    TCT""".split()
)
ROLES = frozenset(
    """Affectee Affector Agent AgentOf Asset Attribute AttributeOf Bearer Beneficiary Cause Causer CauserOf
    ClockTime Co-Agent Co-Patient Co-Theme Colour ColourOf Consumer Content ContentOf Context Creator
    DayOfMonth DayOfWeek Decade Degree Destination Duration Equal Experiencer Extent FeatureOf Finish
    Frequency Goal Instance InstanceOf Instrument Location MadeOf Manner Material Measure MonthOfYear Name Of
    Operand Order Owner Part PartOf Participant Path Patient Pivot Player Precondition Product Proposition
    Quantity QuantityOf Recipient Result Role Source Start Stimulus Sub SubOf Theme Time Title Topic Unit User
    Value YearOfCentury""".split()
)
LABELS = CONNECTORS | OPERATORS | ROLES
INVERSE_ROLES = frozenset(
    "AttributeOf ColourOf ContentOf InstanceOf PartOf SubOf QuantityOf AgentOf CauserOf".split()
)
"""``a PartOf b`` says ``b Part a``."""
