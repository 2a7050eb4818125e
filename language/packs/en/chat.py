"""Conversation in English."""

from language.packs.chat_schema import Alarms, Chat, Secrets, Shortcuts

_SECRETS = Secrets(
    codes=r"m?pin|t?otp|one[- ]time password|2fa|mfa|pass ?code|(?:one[- ]time|verification|verify|security|sms|text"
    r"|login|sign[- ]?in|auth\w{0,12}|confirmation|access|recovery|backup|secret|activation|\d[- ]digit"
    r"|(?:four|six)[- ]digit) (?:code|pin)",
    vague_codes="codes?",
    messages="sms|text(?:ed)?|authenticator",
    card_checks=r"cvv2?|cvc2?|ccv|security (?:code|number)|(?:digits|numbers?|code) on the back",
    passwords="password|passwd|pwd|pw|pass",
    documents=r"card|visa|mastercard|amex|id|identity|passport|licen[cs]e|ssn|social security|national insurance|nino"
    r"|ni|tax id|iban",
    numbers="number|no|id|is",
    links=r"is|was|it'?s|'s|s|are|be|to|as|of|now|still|it|that|which|the|my|new|old|number|num|no|nr|code|i|you|u|they"
    r"|just|got|received|sent|texted|gave|me|entered|typed|used|set|here|for|app|account|says|said|reads",
    owning="(?:(?:is|was|as|for|not) )?(?:my|the|your|our)(?: new| old)?",
    typing=r"enter(?:ed|ing)?|typ(?:ed?|ing)(?: in)?|tried|put in|keyed in|input(?:ted)?|(?:changed|set) it to",
    lists="and|or|then",
    digits="zero|oh|one|two|three|four|five|six|seven|eight|nine",
    harmless=r"err(?:or)?|fault|status|decline|failure|response|order|booking|tracking|parcel|shipment|ref(?:erence)?"
    r"|invoice|ticket|case|claim|transaction|txn|policy|serial|imei|barcode|promo|discount|voucher|coupon|post(?:al)?"
    r"|zip|sort|branch|product|ending(?: in| with)?|ends (?:in|with)|phone|call|paid|pay|charged|transfer(?:red)?|over"
    r"|under|above|below|limit|balance|since|usd|gbp|eur|vnd|thb",
    units=r"k|pounds?|quid|dollars?|bucks|euros?|usd|gbp|eur|vnd|thb|baht|dong|times|points|miles|seconds|minutes|hours"
    r"|days|mah|[mg]b|kwh|error",
)

_SOMEONE = r"(?:some ?one|some ?body|a stranger|a thief|a scammer|a hacker|(?:a|some) (?:man|guy|woman|caller))"
_MINE = r"(?:my|our) (?:\w+ ){0,2}?"
_HAS = r"(?:'s| (?:is|was|were|has|have|had|got|just|been|being|keeps|may|might|must|already|now))*"
_ALARMS = Alarms(
    reports=rf"(?:i|we)(?:'?ve|'?m)?{_HAS}(?: am)?(?: being)? (?<=(?:was|were|been|got|being|just) )"
    r"(?:scammed|hacked|robbed|mugged|defrauded|conned|phished|blackmailed|threatened|assaulted|attacked|harassed)"
    rf"|(?:^|{_MINE})(?:\w+ )?\w+{_HAS} (?<!\b(?:as|reported|marked|flagged|listed|of|for|a|the|from|against|not|never"
    r"|(?:was|is|has)n'?t) )(?:stolen|hacked|cloned|skimmed|compromised|hijacked"
    r"|taken over)(?! (?:goods|items|property))|^(?:stolen|hacked)(?: \w+){0,2}\W*$"
    rf"|{_SOMEONE}(?: else)?{_HAS} (?:stole\w*|steal\w*|hack\w+|clon\w+|impersonat\w+|pretend\w+"
    r"|(?:took|taken) (?:my|money|over)|withdr\w+"
    r"|emptied|drained|(?:us\w+|access\w+|spen\w+ (?:on|from|with)|changed|(?:log|sign)\w* ?in ?to"
    r"|(?:got|broke\w*) into) my|(?:opened|applied) .{1,30} in my name)"
    r"|(?:i|we) (?:did ?n[o']?t|never|have ?n[o']?t) (?:authori[sz]ed?|ma[kd]e (?:th(?:is|at|ese|ose)|it|them))"
    r"|(?:payment|charge|transaction|transfer|withdrawal|purchase)s? (?:\w+ ){0,5}?(?:i|we) "
    r"(?:(?:did ?n[o']?t|never) ma[kd]e|do ?n[o']?t recogni[sz]e)"
    r"|do ?n[o']?t recogni[sz]e (?:\w+ ){1,2}(?:payment|charge|transaction|transfer|withdrawal|login)s?"
    r"|(?<!(?:as|for) (?:an? )?)(?:unauthori[sz]ed|fraudulent) (?:payment|charge|transaction|transfer|withdrawal"
    r"|access)s?|(?:it|that|this|which) was ?n[o']?t me|(?:got|been|was) nicked"
    r"|(?:pretending|claiming|posing) (?:to be|as)"
    r"|was snatched|(?:into|on|clicked) an? (?:fake|phishing) (?:site|website|link|page)|following me"
    r"|report(?:ing)? (?:an? |some )?(?:fraud|scam|theft|stolen)|victim of|fell for a|(?:fraud|scam) on my"
    r"|identity theft|^(?:help\W+)?(?:fraud|scam|emergency)(?=\W*(?:help)?\W*$)|this is an emergency"
    r"|lost my (?:\w+ )?card|(?:gave|told|shared|sent) .{0,30}(?:pin|otp|code|password|details|money) .{0,20}(?:scammer"
    r"|caller|stranger|fake)|(?:gave|told) (?:a|the|some) (?:scammer|caller|stranger)"
    r"|smell(?:s|ing)? (?:of |like )?(?:gas|burning|smoke)|(?:gas|burning) (?:leak|smell)|(?:on|caught|catching) fire"
    r"|(?:is|started|began) (?:smoking|sparking)|(?:smoke|sparks) (?:is |are )?coming|exploded|electric shock"
    r"|electrocuted|(?:power|electric) (?:line|cable) (?:is |has )?(?:down|fallen)|can'?t breathe"
    r"|(?:trouble|difficulty) breathing|chest pains?|unconscious|overdos(?:ed?|ing)|allergic reaction|kill myself"
    r"|suicid\w+|(?:i'?m|i am|we are|is) in danger|(?:i'?m|i am|is|was|are|got) (?:badly |seriously )?(?:injured"
    r"|bleeding)|(?:trapped|stuck) in (?:the|a) (?:lift|elevator)"
    r"|(?:threaten|harass|assault|attack|grop|stalk)(?:ed|ing) (?:me|us|my)|(?:driver|rider) (?:is|was|seems) drunk",
    suppositions=r"^(?:are|is|do|does)|if|in case|whether|avoid|prevent|protect|what happens when|says?|said"
    r"|thinks? (?<!i think )|flagged|accus\w+|cover(?:s|ed)?|claim",
)

_SHORTCUTS = Shortcuts(
    variations=(
        r"(?:(?:and|but|so|then|ok(?:ay)?),? )*(?:(?:what|how) (?:about|bout)|wb"
        r"|(?:is it (?:the )?|the )?same(?= for| with)) (?P<part>.+?)(?: then| though| instead)?",
        r"(?:(?:and|but|what|even),? )+(?P<part>if .+?)(?: then| instead)?",
        r"(?:ok(?:ay)?,? )?(?:and|or|but|even|also) (?P<part>.+?)(?: then| too| as well| instead)?",
        r"(?P<part>(?:for|with|on|in|by|at|from|to) .+?) (?:too|as well|instead)",
    ),
    clauses=r"(?<!^if .*)(?:why|how|what|when|where|who|which|is|are|was|were|do|does|did|has|have|can|will|keeps?|got"
    r"|\w+n't|cannot|i|not|failed|stopped)|(?<=^if .*)(?:why|how|what|when|where|(?:can|do|will) (?:i|you))|,",
    pronouns=r"(?<!\b(?:my|our|the) .*)(?:it(?! (?:possible|true|ok|okay|says?)\b)|they|them)"
    r"|(?:that|this|those|these)(?=\W*$| (?:take|cost|mean|happen|last|be|apply|affect|work|free|normal|so|off|back"
    r"|again|\w+(?:able|ed)\W*$))",
    stand_ins="ones?|^(?:if|for|with|on|in|by|at|from|to)|it'?s|it is",
    vague=r"long|much|many|often|soon|take[sn]?|costs?|free|fees?|charge|pay|fix|solve|sort|out|stop|avoid|change|get"
    r"|back|again|next|now|happens?|last|normal|usually|need|must|anything|way|around|ok|okay|'s|mean|wait|help|undo"
    r"|limit|exactly|still|up|time|go|away|possible|try",
)

_STEP = (
    r"please|just|simply|try|check|contact|call|ring|email|ask|tell|let us|send|upload|update|use|choose|select|pick"
    r"|tap|click|go to|open|turn|switch|set|add|remove|delete|clear|wait|allow|give|make sure|enter"
    r"|re-?(?:enter|type|try|start|submit|apply|connect|book|install|set|new)|pay|top up|order|request|apply|book|bring"
    r"|move|keep|take|look|see|log|sign|change|cancel|replace|correct|fix|raise|report|run|hold|press|unplug|plug|put"
    r"|pack|speak|talk|visit|get|buy|download"
)
CHAT = Chat(
    secrets=_SECRETS,
    alarms=_ALARMS,
    shortcuts=_SHORTCUTS,
    instructions=r"(?:^|^(?:if|to (?:fix|avoid|stop|undo|restore|lift|get it)|in that case|when|once|meanwhile"
    rf"|in the meantime)\b[^,]{{0,90}}, |; |, so )(?:{_STEP})"
    r"(?= (?:an?|the|your|our|us|it|them|th(?:is|at|ose|ese)|for|to|in|on|off|with|again|another|one|any|\d+"
    r"|\w+ (?:the|your|us|it)|(?-i:\p{Lu})\w*)\b| \*)"
    r"|^you(?:'ll| will)? (?:need to|should|can (?:re\w+|appeal|ask|fix|avoid))|^we (?:recommend|suggest)",
    asides=r"^(?:separately|also|by the way|note)|can'?t|cannot",
)
