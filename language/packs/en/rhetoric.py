"""How English gives reasons."""

from language.packs.en.denial import DENIAL
from language.packs.en.verbs import NOUN_VERBS, VERBS
from language.packs.schema import Rhetoric, Shape, cues, words

_PRONOUN = r"(?:I|you|he|she|it|we|they|there|nobody|nothing|someone|everyone)\b"
_DETERMINER = r"(?:the|an?|your|our|their|its|his|her|my|this|that|these|those|each|every|some|most|many|no|all|any)\b"
_SUBJECT = rf"(?:{_PRONOUN}|{_DETERMINER})"
_FINITE = r"(?:is|are|was|were|has|have|had|can|cannot|could|may|might|must|will|would|should|do|does|did|\w+n't)\b"
_OFTEN = (
    r"(?:(?:usually|often|mostly|mainly|partly|simply|just|largely|typically|normally|generally|sometimes|also|only"
)
_OFTEN += r"|probably|primarily|(?:most )?(?:likely|commonly|often)|(?:almost|nearly) always) )?"
_BE = rf"(?:is|are|was|were|(?:can|may|might|could|will) {_OFTEN}be|(?:has|have) been) {_OFTEN}"
_MAY = rf"(?:(?:can|may|might|could|will|would) )?{_OFTEN}"
_THIS = r"(?:(?<=^|[;:—–] ?|\band )(?:this|that|it|doing so)|(?<=, )which)"
_HAPPENS = rf"{_MAY}(?:happens?|happened|occurs?|occurred|appears?|arises?) {_OFTEN}"
_NOT_A_CLAUSE = r"(?:of|well|soon|long|far|much|with|if|in|on|is|are|\w+ed|shown|set|part|per|\w+ as)\b"
_TIME = r"(?:\d|then\b|last\b|early\b|late\b|yesterday|(?:jan|febr)uary|march|april|may\b|june|july|august|\w+[mo]ber\b"
_TIME += r"|\w+day\b|(?:the|its|your|their) (?:\d|start|beginning|end|launch|last|early|late|mid))"

# After "to", these are verbs though they can be nouns.
_AIMS = words("""
    check cover cut fit free guard help limit match offset prove recoup save spare stop deter curb shield address
    analyse analyze assist capture celebrate commemorate condemn demand discuss disperse draw evaluate examine explore
    express facilitate highlight identify illustrate investigate measure minimise minimize press protest qualify secure
    verify
""")
_VERB = "|".join(sorted((VERBS | _AIMS) - {"be", "have", "do"}))
_NOUN_VERB = "|".join(sorted(NOUN_VERBS))
# After these, "to" completes the word and gives no purpose.
_TAKES_INFINITIVE = "|".join(
    sorted(
        words("""
        ability able access advised agree agreed agrees aim aims allowed appear appears ask asked attempt attempted
        attempts authority back began begin begins best bound chance choose chooses chose continue continued continues
        decide decided decides decision difficult due duty easier easy eligible encouraged enough entitled expect
        expected fail failed failing fails failure forced forget forgot free going got had happen happy hard harder has
        have having hope how impossible intend intends invited learn like likely long longer manage managed need needing
        needs not obligation obliged offer ok opportunities opportunity option ought permission permitted plan plans
        possible prefer promise ready refuse refused refuses remember request required responsibility right safe said
        seem seems set start started starts supposed sure tend tends time tried tries try trying unable unlikely up want
        wanted wants way ways welcome what when where whether willing wish
        """)
    )
)
_TAKES_OBJECT_AND_INFINITIVE = (
    r"(?:allow|ask|advis|caus|enabl|encourag|expect|forc|instruct|invit|oblig|permit|prompt|remind|requir|tell|told"
    r"|want|tak)"
    r"(?:e|es|s|ed|ing)?"
)
_PURPOSE_TO = (
    rf"to(?= )(?<!\b(?:{_TAKES_INFINITIVE}|too \w+|{_TAKES_OBJECT_AND_INFINITIVE}(?: [\w'-]+){{1,4}}) to)"
    rf"(?= (?:\w+ly |better )?(?:(?:{_VERB}) |(?:{_NOUN_VERB}) (?:{_SUBJECT}|them|us|up|out|down|for|with"
    rf"|\w{{3,}}s\b)))"
)

_CUES = (
    *cues(
        "cause",
        Shape.SUBORDINATING,
        rf"(?<!\bnot ){_OFTEN}because",
        rf"(?<!\bnot ){_OFTEN}because of",
        rf"(?<!\b(?:ever|has|have|had|long|days|weeks|months|years|time) )since(?! {_TIME})(?= \S+ \S+ \S)",
        rf"^as(?= {_PRONOUN}|(?! (?:an? |{_NOT_A_CLAUSE}))(?: [\w'-]+){{1,6}} (?:{_FINITE}|\w+s {_DETERMINER}))",
        rf"(?<=[,(] ?)as(?! {_NOT_A_CLAUSE})(?=(?: [^\s,]+){{4}})",
        rf"(?<!\b(?:such|same|well|soon|long|far|much|many|just|as \w+) )as(?= (?:it|we|they|there|this) {_FINITE})",
        rf"(?<!\b(?:payment|amount|balance|rent|is|are|falls?|not) ){_OFTEN}due to(?! (?:be|{_VERB})\b)",
        r"(?:due|owing) to the fact that",
        r"owing to",
        r"on account of",
        r"thanks to",
        r"as a (?:direct )?(?:result|consequence) of",
        r"given that",
        r"now that",
        r"seeing (?:that|as)",
        r"in (?:view|light) of",
        r"by (?:virtue|reason) of",
        r"on (?:the )?grounds (?:that|of)",
        r"for the (?:simple )?reason that",
        r"in response to",
        r"in the wake of",
        r"in (?:protest (?:against|at|over)|retaliation for|reaction to)",
        r"^given(?= (?:the|its|their|this|these|our|your) [^,]+,)",
        r"for (?:lack|want) of",
    ),
    *cues(
        "cause",
        Shape.EXPLAINING,
        rf"(?:this|that|it)(?:'s | {_BE})(?:because(?: of)?|due to|down to|caused by)",
        rf"{_THIS} {_HAPPENS}(?:because(?: of)?|due to)",
        rf"{_BE}(?:because(?: of)?|due to(?! (?:be|{_VERB})\b)|down to)",
        r"(?:the|one|another|our) (?:(?:most )?\w+ )?(?:reason|cause|explanation|culprit)s?(?: for (?:this|that|it))?"
        rf"(?: {_BE}(?:that |because |simple: |to )?|: | being )(?=\w)",
        r"for (?:one|two|three|a|several|the following) (?:\w+ )?reasons?(?=:)",
        r"after all(?=,)",
        r"(?<=^|\. )(?:why\?|reason:|cause:)",
        r"(?<=, )for(?= (?:it|he|she|they|we|there) )",
    ),
    *cues(
        "cause",
        Shape.CONCLUDING,
        r"(?:this|that|which|it)(?:'s| is| was) (?:also |exactly )?(?:why|the reason(?: why| that| for)?)",
        r"(?:this|that|which) explains(?: why)?",
        r"for (?:this|that|these|those) reasons?",
        r"(?:because of|due to|owing to|thanks to) (?:this|that)(?=,| (?:we|you|it|the)\b)",
    ),
    *cues(
        "result",
        Shape.CONCLUDING,
        r"(?<=^|[,;—–] ?|\band )so(?! (?:that|far|long|much|many|as|on|do|does|is|are)\b)(?=,? )",
        r"(?<=^|[,;] |\band )(?:therefore|thus|consequently|accordingly)",
        r"hence",
        r"thereby",
        r"as a (?:result|consequence)",
        r"as such(?=,)",
        r"in consequence",
        r"with the result that",
        rf"{_THIS} {_MAY}(?:means?|meant)(?: that)?|(?<=, )meaning(?: that)?",
        rf"{_THIS} {_MAY}(?:caus(?:es?|ed)|(?:leads?|led) to|result(?:s|ed)? in|triggers?)",
        r"(?<=, )which(?= (?:can |may |will )?(?:makes?|leaves?|slows?|delays?|forces?|raises?|pushes|adds|blocks)\b)",
        r"(?<=, )(?:causing|leading to|resulting in|(?=making |leaving |forcing |prompting |sparking |enabling ))",
    ),
    *cues("result", Shape.AFTER_SUBJECT, r"therefore", r"consequently", r"thus(?! far)"),
    *cues(
        "cause",
        Shape.CAUSING,
        rf"(?<!\b(?:the|a|common|main|possible|other|usual|likely|root|of|not|\w+n't) ){_MAY}caus(?:es?|ed)"
        rf"(?! (?:of|by|is|are|include)\b)",
        rf"{_BE}(?:the|a|one) (?:(?:most )?\w+ )?(?:reason|cause) (?:of|for|why|that)",
        rf"{_BE}(?:why|responsible for(?! \w+ing)|to blame for)",
        rf"(?<!\b(?:the|a|to) ){_MAY}(?:trigger|spark|prompt)(?:s|ed)?(?= {_DETERMINER})",
        rf"{_MAY}(?:gives?|gave) rise to",
        rf"{_MAY}(?:brings?|brought) about",
        rf"{_MAY}contribut(?:es?|ed) to",
    ),
    *cues("result", Shape.CAUSING, rf"{_MAY}(?:leads?|led) to", rf"(?<!\b(?:the|a|your) ){_MAY}result(?:s|ed)? in"),
    *cues(
        "cause",
        Shape.CAUSED,
        rf"(?:{_BE})?caused by",
        rf"(?:{_BE})?(?:triggered|prompted|brought on) by",
        rf"{_BE}(?:attributed|attributable) to",
        rf"{_BE}(?:explained|driven) by",
        rf"{_BE}(?:the|a) (?:result|consequence|sign|symptom) of",
        rf"{_OFTEN}(?:means|indicates)(?<!\b(?:by|a|other|any|no) means)(?: that)?(?! of| to)",
    ),
    *cues(
        "result",
        Shape.CAUSED,
        rf"{_MAY}(?:stem(?:s|med|ming)?|aris(?:es?|ing)|arose) from",
        rf"(?<!\b(?:the|your|test) ){_MAY}result(?:s|ed|ing)? from",
    ),
    *cues(
        "cause",
        Shape.FRAMING,
        r"(?:the|one|another|a) (?:(?:most )?\w+ )?reason (?:why|for|that|behind|(?=(?:we|you|it|they|the|your)\b))",
        r"(?:the|one|another|a) (?:(?:most )?\w+ )?causes? of",
    ),
    *cues("purpose", Shape.FRAMING, r"the (?:main )?(?:purpose|aim|goal|point) of"),
    *cues(
        "purpose",
        Shape.SUBORDINATING,
        r"in order (?:to|that|for|(?=not ))",
        r"so as (?:to|(?=not ))",
        r"so that",
        rf"(?<=[\w)] )(?<!\b(?:do|does|doing|did|done|or|if|even|say|and) )so"
        rf"(?= (?!many|much){_SUBJECT}| (?:\w+ ){{1,3}}{_FINITE})",
        r"for (?:the )?purposes? of",
        r"with (?:the (?:aim|goal|purpose|intention) of|a view to)",
        r"in an? (?:effort|attempt|bid) to",
        r"for the sake of",
        r"for(?= (?:\w+ (?:and \w+ )?(?:reasons|purposes)|(?:your (?:own )?)(?:safety|security|protection))\b)",
        r"as(?= a (?:\w+ )?(?:precaution|safeguard|measure)\b)",
        _PURPOSE_TO,
        r"^to(?= (?!(?:date|this|that|the|an?|my|his|her|their|our|your|some|many|me|whom?)\b)(?-i:[a-z])[^,]*, )",
    ),
    *cues(
        "purpose",
        Shape.EXPLAINING,
        rf"(?:this|that|it)(?:'s | {_BE})(?:done |needed |necessary |required |there )?(?:to|so(?: that)?|in order to)",
        rf"(?:{_THIS} )?{_BE}(?:designed|meant|intended) to",
        r"we do (?:this|that|so|it) (?:to|so(?: that)?|in order to)",
        r"(?:the|our) (?:aim|goal|purpose|idea|point) is (?:to|that)",
        rf"{_THIS}(?= (?:helps|lets|allows|ensures|keeps|protects|prevents|stops|gives|avoids|reduces|saves)\b)",
        r"(?<=^|[;,] |\band )(?:that|this) way",
    ),
    *cues(
        "motivation",
        Shape.SUBORDINATING,
        r"for fear (?:of|that)",
        r"in the hope (?:of|that)",
        r"out of(?= (?:concern|respect|fear|caution|fairness|a desire)\b)",
        r"in the interests? of",
        r"(?:motivated|inspired) by",
        r"lest",
        r"(?<=\w,? )in case(?! of)",
    ),
    *cues(
        "motivation", Shape.EXPLAINING, r"(?<=^|[,;] |\bor )otherwise", r"or else", r"we do (?:this|that|so) because"
    ),
    *cues(
        "circumstance",
        Shape.SUBORDINATING,
        r"(?<!\b(?:even|as|see|check|ask|know|wonder|sure|find out|determine) )if"
        r"(?! (?:so|not|any|needed|necessary|possible)\b)"
        r"(?! (?:you|it|we|they) (?:can|do|does|is|are|\w+n't|like|wish|prefer)[,.])",
        r"(?<!\b(?:even|know|see|ask|choose|of) )when",
        r"whenever",
        r"as soon as(?! possible)",
        rf"(?<!\b(?:at|than|only) )once(?= {_PRONOUN}| (?!an? (?:day|week|month|year)|every|each)"
        rf"(?:{_DETERMINER}|(?:\w+ ){{1,3}}{_FINITE}))",
        r"(?:as|so) long as",
        r"provided that",
        r"in the event (?:of|that)",
        r"in (?:case of|cases where)",
        r"(?<!\ba )while",
        rf"(?<!\b(?:even|days?|hours?|minutes?|weeks?|months?|years?) |-)after(?= {_PRONOUN}| (?:\w+ ){{1,2}}"
        rf"(?:failed|wrong|incorrect)| \w+ing | (?!\d)(?:[\w'-]+ ){{1,5}}(?:(?:was|were|has|have|had|is) |\w+ed ))",
        rf"(?<=\w,? )(?<!\b(?:the|a|by|of|are|is|and|days?|weeks?|months?|years?) )following(?= {_DETERMINER})",
        r"(?<=^)where(?=[^?]*,[^?]*$)",
    ),
    *cues(
        "circumstance",
        Shape.EXPLAINING,
        rf"(?:{_THIS} )?{_HAPPENS}(?:when|if|after)(?<=\b(?:this|that|it|which) .*)",
    ),
    *cues(
        "circumstance", Shape.CONCLUDING, r"in (?:that|this|which) case", r"(?:if|when) (?:so|th(?:is|at) happens)(?=,)"
    ),
)

RHETORIC = Rhetoric(
    cues=_CUES,
    breaks=r"[;:](?= )| [-–] |—|,? \b(?:but(?! also| not)|whereas|although|even though)\b"
    r"|, (?:though|yet|however|unless|even (?:if|when))\b",
    pauses=rf", (?:and|or) (?={_PRONOUN})|(?<=[^,]{{25}}), and (?=\S+ \S+ \S)| and (?=(?:we|you|it|they|there) )"
    r"|, (?=(?:which|please|until|even|then|usually|typically)\b)",
    fillers=r"\b(?:and|but|or|only|also|however|then|just|yet|shortly|soon)\b",
    alternatives=r", or (?=\S+ \S+ \S)|, (?=(?:[^,\s]+ ){2,}[^,\s]+, or )",
    correlatives=r", (?:then|so)\b",
    main_clause=(
        r", then\b",
        rf", (?={_PRONOUN}|please\b)",
        r", (?!(?:because|and|or|such as|for example|like|including|which|say|even|e\.g)\b|(?:[\w'-]+ ){0,2}(?:or|and) "
        r"|\w+,)",
        r", (?!because|as |since )",
        r"(?<=\w \w+ \w+) (?=(?:we|you|it)(?:'ll| will| can| may| must)\b|please\b)",
    ),
    frame_end=rf" {_BE}(?:that |because (?:of )?|to )?",
    markers=r"\b(?:(?:in order|so as) to|to|so that|(?:due|owing|thanks) to|because of|as a result of)\s+",
    means=r"\bby (?:means of |(?=(?:\w+ly )?\w{2,}(?<!th|morn|even|spr)ing\b))",
    connectives=(
        ("concession", r"(?:although|though|even (?:though|if|when)|despite|in spite of)\b"),
        ("contrast", r"(?:but|however|yet|whereas|instead|nevertheless|on the other hand|(?:in|by) contrast)\b"),
        ("condition", r"(?:unless|if|depending on|assuming)\b"),
        ("circumstance", r"(?:before|until|after(?! that)|when|while|as(?! (?:well|an?|such)\b)|upon|without)\b"),
        ("sequence", r"(?:and )?(?:then|next|later|finally|afterwards?|after that|subsequently|eventually)\b"),
        ("restatement", r"(?:in other words|that is,|i\.e\b)"),
        ("summary", r"(?:in (?:short|sum|summary|conclusion)|overall)\b"),
        (
            "elaboration",
            r"(?:for (?:example|instance)|e\.g|such as|including|in particular|specifically|which|who|this|these|it"
            r"|its|he|she|they|his|her|their|\w+(?:ing|ed)(?<!dur(?:ing)|accord(?:ing)))\b|\(",
        ),
    ),
    denial=DENIAL,
    announcements=r"\b(?:why|reasons?|causes?|culprits?|explanations?|what (?:it means|went wrong|happened)|meaning)\b"
    r"|\b(?:because(?: of)?|due to|caused by|down to|results? from|if|when|whenever|where|in order to|so that)"
    r"(?: (?:any|one|either)(?: or more)? of (?:these|the following)(?: \w+){0,2}| the following| you| we| it"
    r"| your \w+)?\W*$"
    r"|\b(?:in|under) (?:(?:any|one) of )?(?:these|the following|\w+) (?:cases|situations|circumstances)\b",
)
