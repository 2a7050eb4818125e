"""English verbs: which words can be one, and their forms."""

import regex

from language.packs.schema import words

# Base, past and, where it differs from the past, past participle.
_IRREGULAR = [
    entry.split("/")
    for entry in words("""
    arise/arose/arisen be/was/been bear/bore/borne beat/beat/beaten become/became/become begin/began/begun bend/bent
    bind/bound bite/bit/bitten bleed/bled blow/blew/blown break/broke/broken breed/bred bring/brought build/built
    burst/burst buy/bought cast/cast catch/caught choose/chose/chosen come/came/come cost/cost creep/crept cut/cut
    deal/dealt dig/dug do/did/done draw/drew/drawn drink/drank/drunk drive/drove/driven eat/ate/eaten fall/fell/fallen
    feed/fed feel/felt fight/fought find/found flee/fled fly/flew/flown forbid/forbade/forbidden forget/forgot/forgotten
    forgive/forgave/forgiven freeze/froze/frozen get/got/gotten give/gave/given go/went/gone grow/grew/grown hang/hung
    have/had hear/heard hide/hid/hidden hit/hit hold/held hurt/hurt keep/kept know/knew/known lay/laid lead/led
    leave/left lend/lent let/let light/lit lose/lost make/made mean/meant meet/met mislead/misled
    mistake/mistook/mistaken overcome/overcame/overcome overdraw/overdrew/overdrawn overpay/overpaid
    override/overrode/overridden overtake/overtook/overtaken overthrow/overthrew/overthrown
    overwrite/overwrote/overwritten pay/paid put/put quit/quit read/read rebuild/rebuilt redo/redid/redone repay/repaid
    resend/resent reset/reset retake/retook/retaken rewrite/rewrote/rewritten ride/rode/ridden ring/rang/rung
    rise/rose/risen run/ran/run say/said see/saw/seen seek/sought sell/sold send/sent set/set shake/shook/shaken
    shed/shed shine/shone shoot/shot show/showed/shown shrink/shrank/shrunk shut/shut sing/sang/sung sink/sank/sunk
    sit/sat sleep/slept slide/slid speak/spoke/spoken speed/sped spend/spent spin/spun split/split spread/spread
    stand/stood steal/stole/stolen stick/stuck sting/stung stink/stank/stunk strike/struck swear/swore/sworn
    sweep/swept swell/swelled/swollen swim/swam/swum swing/swung take/took/taken teach/taught tear/tore/torn tell/told
    think/thought throw/threw/thrown undergo/underwent/undergone understand/understood undo/undid/undone uphold/upheld
    wake/woke/woken wear/wore/worn win/won withdraw/withdrew/withdrawn withhold/withheld write/wrote/written
    """)
]
_PAST = {forms[0]: forms[1] for forms in _IRREGULAR}
IRREGULAR_PARTICIPLES = frozenset(forms[-1] for forms in _IRREGULAR) | {"got", "burnt"}
IRREGULAR_PASTS = frozenset(_PAST.values())

# These are often nouns as well, so they head a predicate only where the words around them agree.
NOUN_VERBS = words("""
    access act address advance aim alert amount answer appeal approach attack attempt award balance ban bank bar base
    bear beat beep benefit bill bite blink block board book boot bounce break bundle burn buzz call cancel cap care cast
    cause change charge chat check claim clean clear click close code collapse comment contact control cook cool copy
    cost count cover crack crash credit cross cut cycle damage date deal debit decline decrease default delay demand
    deposit design dim dip discount display dispute download drain drift drink drip drive drop dry email empty end
    estimate exchange exit experience export face fade fall favour fear feature feed fight file fill filter fine finish
    fit fix flag flash flicker float flood flow fly focus force form freeze function fund gain grant guarantee handle
    heat help hit hold host hum impact import increase influence issue jam jump lack lag land lapse last launch lead
    leak lift light limit link list load lock log login look loop lower mail mark match matter measure mention message
    miss mix move name need note notice number object offer open order override pack park pass pause pay peel phone pick
    place plan play point pop post power practice press price print process produce program progress prompt protest pull
    purchase push queue quote raise range rank rate rattle reach rebel reboot record redirect reference refresh refund
    register release rent repair repeat reply report request reserve reset rest restart result return review ride ring
    rise risk roll round rule run rust scan schedule score screen search service set shake shape share shift ship shop
    show sign signal skip slip slow smell smoke sound speed spike spin split spread stain stall stamp start state stay
    step stick stock stop store stream stress strike study stutter supply support surge swap switch sync talk tap target
    taste tax tear test text tick time top total touch track trade train transfer travel treat trigger trip trust turn
    type update upgrade upload use value view visit void vote wait walk warm wash waste watch water wear win work
""")
VERBS = (
    words("""
    abandon abolish absorb accept accrue accumulate achieve acquire activate adapt add adjust admit adopt advise affect
    agree allow alter announce appear apply appoint approve argue arrange arrive ask assess assign assume attach attend
    attract avoid behave believe belong boil borrow bother calculate carry cease celebrate climb collect combine commit
    compare compete complain complete confirm connect consider consist consume contain continue contribute convert
    create deactivate decide declare deduct defend define delete deliver deny depart depend describe destroy detect
    determine develop die differ disable disagree disappear discard disconnect discontinue discourage discover divert
    divide earn eliminate emerge emit enable encourage enforce enjoy enrol enroll ensure enter erase establish evolve
    exceed exclude exist expand expect expire explain explode extend fail fluctuate follow forfeit gather generate
    happen hate ignore impose improve include incur indicate inform insist inspect install intend interfere interrupt
    introduce invade invest invite involve join kick kill learn like listen live locate love maintain manage marry melt
    merge migrate obtain occur omit operate oppose overcharge overheat owe participate perform permit persist postpone
    prefer prepare prevent proceed prohibit promise promote propose protect provide publish react reactivate reappear
    rebook receive recommend reconnect recover redeem reduce refer reflect refuse reimburse reject relate reload
    relocate rely remain remember remind remove rename renew reopen replace represent require reschedule resign resist
    resolve respond restore restrict resume retain retire retry reveal reverse revert revoke save seem select separate
    serve settle spoil struggle submit subscribe succeed suffer suggest surrender survive suspend tend terminate try
    unlock vanish vary vibrate violate waive want warn weigh wilt wipe worry
    """)
    | frozenset(_PAST)
) - NOUN_VERBS

_VERB_SUFFIX = regex.compile(r"...(?:i[sz]e|ify)$")
_DOUBLES_ITS_CONSONANT = regex.compile(
    r"^(?:[^aeiou]*|qu)[aeiou][b-df-hj-np-tvz]$|(?:mit|cur|[ne]fer|sfer|trol|cel|vel|bel|pel|quip)$"
)
_CONSONANT_AND_Y = regex.compile(r"[^aeiou]y$")


def is_verb(word: str) -> bool:
    """Whether the word is a verb's base form, and seldom anything else."""
    return word in VERBS or bool(_VERB_SUFFIX.search(word))


def is_participle(word: str) -> bool:
    return word in IRREGULAR_PARTICIPLES or (len(word) > 3 and word.endswith("ed") and word not in _NOT_PARTICIPLES)


_NOT_PARTICIPLES = words("need feed speed seed breed weed deed shed hundred proceed exceed succeed indeed")


def past(verb: str) -> str:
    if verb in _PAST:
        return _PAST[verb]
    if _CONSONANT_AND_Y.search(verb):
        return f"{verb[:-1]}ied"
    if _DOUBLES_ITS_CONSONANT.search(verb):
        return f"{verb}{verb[-1]}ed"
    return f"{verb.removesuffix('e')}ed"


def third_person(verb: str) -> str:
    if verb in ("be", "have"):
        return "is" if verb == "be" else "has"
    if _CONSONANT_AND_Y.search(verb):
        return f"{verb[:-1]}ies"
    return f"{verb}es" if verb.endswith(("s", "x", "z", "ch", "sh", "o")) else f"{verb}s"
