"""How questions are asked in English."""

from language.packs.en.inversion import declarative
from language.packs.schema import Asking, whole_words

_AUXILIARY = (
    r"(?:(?:is|are|was|were|do|does|did|has|have|had|could|would|should|must)(?:n't)?"
    r"|am|can't|cannot|can|won't|will|may|might|shall)(?![\w'])"
)
_CLAUSE_START = r"(?<=^|[,.;:!?–—] ?| - |(?:^|[,.;:!?] )(?:and|but|so|then|also) )"
_CLAUSE_END = r"(?= ?(?:[,.;:!?]|$))"
_EMPHASIS = r"(?: (?:on earth|in the world|the (?:hell|heck|fuck)|tf|exactly|ever|oh why|then|again))*"
_COULD_BE = r"(?: (?:is|are|was|were|(?:could|would|might|can|may) be))"
_KIND_OF = (
    r"(?:(?:the|a|an|any|some|your|their|main|possible|likely|usual|common|real|exact|good|particular|specific) )*"
)
_REASON = (
    r"(?:reasons?|causes?|purpose|rationale|reasoning|thinking(?= behind)|logic(?= behind)|explanation|justification"
    r"|point(?= of| in)|idea(?= behind))"
)
_OF = r"(?: (?:why|that|for|of|behind|in(?= \w+ing)))?"
_THAT = r"(?:that|this|it)"
_SUBJECT = r"(?:i|you|he|she|we|they|it|there|my|our|your|the|this|that)\b"

ASKING = Asking(
    chat_spelling=(
        *whole_words(
            {
                rf"(?:(?-i:y)|^y)(?= (?:{_AUXILIARY}|cant|wont|\w+nt|u|no|tho)\b)|wh?y+|whyy+": "why",
                r"why'?s": "why is",
                r"why'd": "why did",
                r"why're": "why are",
                r"(what|where|how|who|when)'?s(?<!whose)": r"\1 is",
                r"wh?at+|wut": "what",
                r"how ?(?:cum|come)": "how come",
                r"(is|are|was|were|do|does|did|has|have|had|could|would|should|ca|wo)nt": r"\1n't",
                r"(?-i:u)": "you",
                r"ur(?= \w{2,}ing (?:me|us|my|\d))": "you're",
                r"ur": "your",
                r"(?-i:r)": "are",
                r"(?-i:i)": "I",
                r"(?-i:i'?m|Im)": "I'm",
                r"(i|you|we|they)ve": r"\1've",
                r"(you|they)re": r"\1're",
                r"(she|he|that|there)s": r"\1's",
                r"pl[sz]+": "please",
                r"thx|thanx|ty|tysm": "thanks",
                r"cuz|coz|bcoz|bc|b/c": "because",
                r"acct": "account",
                r"idk": "I don't know",
                r"tho": "though",
                r"abt": "about",
                r"msg": "message",
                r"w/o": "without",
            }
        ),
    ),
    greeting=r"(?:(?:hi+|hello+|hey+|hiya|yo|good (?:morning|afternoon|evening|day)|dear)"
    r"(?: (?:there|team|guys|all|folks|everyone|sir|madam|support(?=[,.!])))?|greetings|excuse me"
    r"|sorry(?: to bother you)?(?: but)?|(?:just a |a )?quick (?:question|one)|um+|uh+|ugh+|omg|wtf|ok(?:ay)?+"
    r"(?! to| if)"
    r"|so(?! far| many| much)"
    r"|please|help(?=[,.!:]))(?![\w'-])",
    sign_off=r"\b(?:(?:many )?thanks(?: a lot| in advance| so much)?|thank you(?: very much| so much| in advance)?"
    r"|cheers|(?:please |(?:can|could) (?:you|someone|anyone) (?:please )?)(?:help(?: me)?|explain|advise"
    r"|fix(?: it| this)?)"
    r"|(?<=[,.!?] )help|please|lol|smh|wtf|ugh|ffs)",
    preamble=r"\b(?:(?:(?:can|could|would|will) (?:you|someone|anyone|somebody) )?(?:please |kindly )?"
    r"(?:tell me|explain(?: to me)?|let me know|clarify|help me understand)"
    r"|(?:do|does|would) (?:you|anyone|anybody) (?:happen to )?know|anyone know|(?:do you have |have you )?any "
    r"(?:idea|clue)"
    r"|(?:may|can|could) I (?:ask|know)|(?:I'd|I would) (?:like|love) to (?:know|understand|ask)"
    r"|I (?:just )?(?:want|wanted|need) to (?:know|understand|ask)|(?:I'm |I am |I was )?(?:just )?"
    r"(?:wondering|curious)(?: as to)?"
    r"|I wonder|(?:I )?(?:really |still |just )?(?:don't|do not|can't|cannot) (?:understand|know|get|see|figure out"
    r"|work out)"
    r"|(?:I'm |I am )?(?:not sure|confused(?: about| as to)?)|(?:I have )?no idea|and|but|so)"
    r"(?=[,:]? (?:why|how|what|when|where|which|who|the reason|the purpose)\b| ?[,:]|$)"
    r"|^(?:(?:can|could) you tell me|do you know|I(?: was)? wonder(?:ing)?)(?= if| whether)",
    particles=r"\b(?:though|exactly|anyway|(?<=, )(?:then|huh|right)|(?<=, )(?:and|but|so))",
    why=(
        rf"\b(?:why|how come){_EMPHASIS}(?: (?:is|was|would|does|did) {_THAT}(?: be| happen| happening| so| the case)?"
        rf"| so| not)?{_CLAUSE_END}",
        rf"\b(?:what{_EMPHASIS}{_COULD_BE}|(?:is|was|are) there|^) ?{_KIND_OF}{_REASON}"
        rf"(?: (?:for|of|behind) {_THAT}{_CLAUSE_END}|{_OF})\b",
        rf"{_CLAUSE_START}any (?:\w+ )?reasons?{_OF}\b",
        rf"\b(?:why|how){_EMPHASIS} (?:is it|can it be|could it be) that\b",
        rf"\b(?:why|how come){_EMPHASIS}\b",
        r"\b(?:for (?:what|which) (?:\w+ )?(?:reasons?|purposes?)|on what (?:grounds|basis)|to what end|because of what"
        r"|due to what|(?:what|which) reasons?(?: (?:are|is) there for)?)\b",
        rf"\bwhat(?: \w+)??{_EMPHASIS}(?: (?:is|has|was|could|would|might|can|may|will)(?: be| have)?)?"
        r" (?:caus(?:es?|ed|ing)|(?:leads?|led) to|explains?|trigger(?:s|ed)?|accounts for|prompted|makes|made|making"
        rf"|(?<=(?:could|would|might|can) )make|(?<=is )behind)\b(?: {_THAT}{_CLAUSE_END})?",
        r"\bwhat (?P<keep>(?:is |could be )?(?:stop(?:s|ped|ping)|prevent(?:s|ed|ing)|block(?:s|ing)|keep(?:s|ing)"
        r"|holding up|taking)\b)",
        # "How" about something that has happened to the asker.
        r"\bhow (?:is (?:that|this|it) (?:even )?(?:fair|possible|right|ok|legal)|did (?:that|this) (?:even )?happen)",
        r"\bhow (?P<keep>(?:could|can) (?:\w+ ){1,3}have (?:been|\w+ed)\b|did I (?:end up|get charged)\b)",
        # "What" as the subject of a verb that has an object: "what emptied my folder?"
        rf"{_CLAUSE_START}what (?P<keep>(?:(?:could|might|would|may|can)(?: have| be)? (?!{_SUBJECT}|be\b)\w+"
        r"|(?:is|has) \w{2,}(?:ing|ed)(?= m[ye])|(?!does|was|has|happen|includes|covers)\w{2,}(?:ed|s)|got)"
        r"(?= (?:my|our|me|us|you|the|an?|your|this)\b))",
        rf"(?<=\w \w+[,.]? )where (?:is|did|has) (?:it|the rest|my money)(?: go| gone)?{_CLAUSE_END}",
        rf"\bwhat for{_CLAUSE_END}",
        rf"\bwhat{_EMPHASIS} (?!can|could)(?P<keep>{_AUXILIARY} [^,.;!?]+?)"
        rf"(?<!\b(?:look|looking|eligible|qualify|apply|stand|wait|responsible|liable|valid|covered|ask)) for"
        rf"(?:{_CLAUSE_END}|(?= (?:when|while|if|on|in|at|just|before|after|now|anyway|exactly)\b))",
        rf"\bwhat{_EMPHASIS} (?:gives|happened(?: to| with)?|went wrong(?: with)?|did I do wrong|am I doing wrong"
        r"|is (?:going on|happening|up|wrong|the (?:deal|matter|problem|issue|story|holdup))(?: with| to)?|is with"
        rf"|is {_THAT}(?: all)? about)\b(?: (?:{_THAT}|here|there){_CLAUSE_END})?",
    ),
    fact=rf"{_CLAUSE_START}(?:(?:at|by|in|on|to|from|for|until|with|under|after|within|up to) )?"
    rf"(?:(?:what|which|who|whom|whose|how)\b|(?:when|where)(?= {_AUXILIARY}| exactly| to\b|[^,]*$(?<!\w))|^where\b)"
    rf"|\bhow (?:much|many|long|often|soon|far|early|late|{_AUXILIARY})"
    rf"|\b(?:what|where|which \w+) {_AUXILIARY} {_SUBJECT}",
    yes_no=(
        rf"{_CLAUSE_START}(?:is it (?:true|correct|the case) that)\b",
        rf"^(?!(?:can't|cannot|couldn't|didn't|don't|won't|haven't|hasn't|wasn't|doesn't|isn't|have|had|was|am|did) "
        rf"(?!{_SUBJECT}|an? \w+ \w+ed\b))(?={_AUXILIARY})",
        rf"{_CLAUSE_START}(?=(?!\w+n't){_AUXILIARY} {_SUBJECT})",
        rf"(?<=[.!?] )(?=(?!\w+n't){_AUXILIARY} (?:an?|\w+s) )|(?<=^if .*)\b(?=(?:do|does|can|will|am) (?:I|you|we)\b)",
        r"^(?=(?:ok|okay|allowed|possible) (?:to|if)\b)",
        rf", (?:right|correct|isn't it|yes or no){_CLAUSE_END}",
    ),
    idioms=r"\b(?:no matter (?:what|how|where|which|when)|that(?:'s| is) why|(?<=, )which"
    r"(?= (?:is|was|means|I|seems|makes)\b))",
    declarative=declarative,
)
